# The fields of `metadata.preset: financial`, written as under `metadata.fields`.
- name: company_name
  description: The company whose filing this is, by its full name.
  lowercase: true
- name: doc_type
  description: The form. An annual report is 10-k, a quarterly report is 10-q, and a current report is 8-k.
  values: [10-k, 10-q, 8-k]
- name: fiscal_quarter
  description: The fiscal quarter that a quarterly report covers. Other documents have none.
  values: [q1, q2, q3, q4]
- name: fiscal_year
  description: The fiscal year that the document reports on, without the earlier years that it compares with.
  type: integer
  multiple: true
