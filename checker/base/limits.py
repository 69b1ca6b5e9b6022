"""Every limit on size and nesting. docs/limits.md lists them."""

STUDY_BYTES = 2_000_000
STUDY_VALUES = 500_000  # after aliases are expanded
NESTING = 100  # of YAML, of an expression, and of metrics defined through other metrics
EXPRESSION_LENGTH = 10_000
SWEEP_VALUES = 100
CHECKS = 10_000  # in one claim
CLAIMS = 10_000  # in one study, after `for_each`
TASKS = 10_000
SEEDS = 100_000
RUNS = 1_000_000  # planned by one study, at every claim's full seed budget
TABLE_BYTES = 1_000_000_000
TABLE_CELLS = 100_000_000
TABLE_FILES = 1_000_000  # that one table is read from
FOLDER_FILES = 200_000  # watched in one folder
SENT_BYTES = 500_000_000  # of a project, to a cluster
PRINTED_BYTES = 2_000_000_000  # by one run, which is then stopped
LOG_BYTES = 256_000  # kept per run, from the end
OUTPUT_NUMBERS = 1_000_000  # returned by one run
