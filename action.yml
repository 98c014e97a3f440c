name: assay
description: Mutation testing for C and C++. Scores a change, annotates it, and fails on the gates.

inputs:
  args:
    description: Options of `assay run`, such as `--min-score 80`. They are split at white space.
    default: ""
  directory:
    description: The project's folder in the checkout.
    default: .

# No `run` holds an expression, since that would be pasted into the script. Values go through `env`.
runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/ci/github.sh" prepare'
      env:
        ASSAY_DIRECTORY: ${{ inputs.directory }}
        ASSAY_JOB_INDEX: ${{ strategy.job-index }}

    - id: program
      if: steps.prepare.outputs.program
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.program }}
        key: assay-program-${{ steps.prepare.outputs.version }}
    - if: steps.prepare.outputs.program
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/ci/github.sh" install'
      env:
        ASSAY_REPOSITORY: ${{ github.action_repository }}
        ASSAY_REF: ${{ github.action_ref }}
    - if: steps.prepare.outputs.program && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.program }}
        key: assay-program-${{ steps.prepare.outputs.version }}

    # An entry of the cache never changes, so each run saves a new one and starts from the latest.
    - uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.state }}
        key: assay-${{ steps.prepare.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: assay-${{ steps.prepare.outputs.key }}-
    - id: score
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/ci/github.sh" score'
      env:
        ASSAY_ARGS: ${{ inputs.args }}
        ASSAY_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        ASSAY_DIRECTORY: ${{ inputs.directory }}
        ASSAY_REPORTS: ${{ steps.prepare.outputs.reports }}
    - uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.state }}
        key: assay-${{ steps.prepare.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}

    - uses: actions/upload-artifact@v4
      continue-on-error: true # GitHub Enterprise Server does not have this version.
      with:
        name: assay-${{ steps.prepare.outputs.key }}
        path: ${{ steps.prepare.outputs.reports }}
        overwrite: true
    # The one step that gets the token. It runs nothing of the project.
    - if: github.event.pull_request.number
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/ci/github.sh" comment'
      env:
        ASSAY_KEY: ${{ steps.prepare.outputs.key }}
        ASSAY_NUMBER: ${{ github.event.pull_request.number }}
        ASSAY_REPORTS: ${{ steps.prepare.outputs.reports }}
        ASSAY_TOKEN: ${{ github.token }}
    - shell: bash
      run: exit "$ASSAY_STATUS"
      env:
        ASSAY_STATUS: ${{ steps.score.outputs.status }}
