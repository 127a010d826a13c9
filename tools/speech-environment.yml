# What `make speech` installs.
channels: [conda-forge]
dependencies:
  - ffmpeg=9.0.2=lgpl*  # The GPL build adds only encoders.
  - whisper.cpp=1.8.3
