INSERT INTO init_level (key) VALUES ('room');
INSERT INTO init_start (key, level) VALUES ('in', 'room');
INSERT INTO init_block (key, level, y, width, depth) VALUES ('floor', 'room', -1, 40, 40);
INSERT INTO media_model (key, file) VALUES ('spike', 'spike.obj');
INSERT INTO init_scenery (key, level, model, x) VALUES ('spike', 'room', 'spike', 5);
INSERT INTO db_prop (key) VALUES ('crate');
INSERT INTO init_spawn (key, level, prop, x, y) VALUES ('box', 'room', 'crate', -5, 30);
INSERT INTO init_inventory (item, count) SELECT key, 3 FROM db_item;
