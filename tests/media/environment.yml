# The voice that the tests of transcription speak with.
channels: [conda-forge]
dependencies:
  - flite=2.3.0
