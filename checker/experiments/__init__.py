"""The experiments behind the bundled dropout studies, written as a user would write them."""
