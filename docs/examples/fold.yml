# Copy this to .github/workflows/fold.yml, and put instinct's git URL in place of URL.
# The job pushes to the default branch, so a rule that protects the branch must let it through.
name: Fold lessons

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: write

concurrency: instinct-fold # two folds at once would edit the same lines

jobs:
  fold:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.repository.default_branch }}
      - run: cargo install --locked --git URL instinct-cli
      - run: instinct fold
      - name: Commit and push
        run: |
          git add --all
          git diff --cached --quiet && exit 0
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Fold pending lessons"
          git pull --rebase # a change that was merged meanwhile waits for the next fold
          git push
