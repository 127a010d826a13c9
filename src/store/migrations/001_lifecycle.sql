-- Parts that would be live if their document were not withdrawn. They keep their passages, unseen.
CREATE TABLE withheld_parts (part INTEGER PRIMARY KEY);
