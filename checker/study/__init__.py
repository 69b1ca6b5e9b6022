"""From a YAML file to a validated, frozen study whose assertions are checks."""
