ALTER TABLE db_item ADD COLUMN icon TEXT REFERENCES media_image;

-- What the vending machine sells.
CREATE TABLE db_stock (
  item TEXT NOT NULL PRIMARY KEY REFERENCES db_item,
  count INTEGER NOT NULL DEFAULT 1 CHECK (count >= 1), -- In one lot.
  price INTEGER NOT NULL CHECK (price >= 0), -- Of a lot, in chips.
  lots INTEGER NOT NULL CHECK (lots >= 0) -- How many the machine starts with.
) STRICT;

-- What it has sold.
CREATE TABLE info_sale (
  item TEXT NOT NULL PRIMARY KEY REFERENCES db_stock ON DELETE CASCADE,
  lots INTEGER NOT NULL DEFAULT 0 CHECK (lots >= 0)
) STRICT;
