-- A larger magazine for the scatter gun, cheaper armour, and a medical kit on the relay's far deck.
UPDATE db_weapon SET magazine = 8 WHERE key = 'scatter';
UPDATE db_stock SET price = 20 WHERE item = 'plate';
INSERT INTO init_spawn (key, level, item, x, z) VALUES ('far_medkit', 'relay', 'medkit', -5.5, -20.5);
