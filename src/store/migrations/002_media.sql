-- Also a material that has a document is kept now, where a missing tool left part of it unread.
CREATE INDEX materials_kept ON materials (source) WHERE pieces IS NOT NULL;

-- So the next ingest reads the PDFs again that were stored without their scanned pages.
UPDATE materials SET recipe = '' WHERE status IN ('processed', 'prepared') AND reason LIKE '%: OCR is needed.%';
