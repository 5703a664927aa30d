-- The columns of the file that `nav --queries` reads. @keyless
CREATE TABLE db_query (
  x1 REAL NOT NULL,
  y1 REAL NOT NULL,
  z1 REAL NOT NULL,
  x2 REAL NOT NULL,
  y2 REAL NOT NULL,
  z2 REAL NOT NULL
) STRICT;
