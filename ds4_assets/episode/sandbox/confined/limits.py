"""What one run may use."""

CPU_SECONDS = 2
SLEEP_SECONDS = 2
MEMORY_BYTES = 512 << 20
STACK_BYTES = 8 << 20
OPEN_FILES = 32
OUTPUT_BYTES = 16_000
# For any one file, for the whole folder, and for the values that calls return.
DISK_BYTES = 4 << 20
FOLDER_ENTRIES = 500
# The longest path that the file tools take. It bounds nesting as well.
PATH_BYTES = 200

MESSAGES = {
    "time_limit": f"the code used more than {CPU_SECONDS} s of CPU time",
    "sleep_limit": f"the code slept or waited for more than {SLEEP_SECONDS} s",
    "memory_limit": f"the code needed more than {MEMORY_BYTES >> 20} MB of memory",
    "output_limit": f"the code printed more than {OUTPUT_BYTES} bytes",
    "disk_limit": f"the code wrote more than {DISK_BYTES >> 20} MB or {FOLDER_ENTRIES} files",
    "invalid_path": f"the code made a path that is not UTF-8 or is over {PATH_BYTES} bytes long",
    "crashed": "the interpreter ended before the code did",
}
