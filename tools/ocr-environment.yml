# What `make ocr` installs. Tesseract comes with the data of all its languages.
channels: [conda-forge]
dependencies:
  - tesseract=5.5.3
