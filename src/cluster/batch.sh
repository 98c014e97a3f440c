#!/bin/sh
# One task of a Slurm job array. The paths come as arguments, so no text is spliced into a script.
exec "$1" work "$2" "$SLURM_ARRAY_TASK_ID"
