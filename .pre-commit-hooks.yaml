- id: instinct-guard
  name: instinct guard check
  description: Stops a commit that breaks a guarded lesson. Needs `instinct` on the PATH.
  entry: instinct guard check --staged
  # `language: rust` installs the package at the root, and this root is a workspace.
  language: system
  # It reads the index itself, since a list of files leaves out the deleted ones.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
