# Node builds the web app. The program does not need it to run.
channels: [conda-forge]
dependencies:
  - nodejs=24.16.0
