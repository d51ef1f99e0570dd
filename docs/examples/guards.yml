# Copy this to .github/workflows/guards.yml, and put instinct's git URL in place of URL.
name: Guards

on: pull_request

permissions:
  contents: read

jobs:
  guards:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the base branch too
      - run: cargo install --locked --git URL instinct-cli
      - run: instinct guard check --base "origin/$GITHUB_BASE_REF" --format github
