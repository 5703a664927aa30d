-- The deathmatch level: a walled court with a deck in its middle. A quarter of it is laid out here,
-- and turned four times, so that no corner is better than another.
INSERT INTO init_block (key, level, shape, y, width, height, depth, material) VALUES
  ('arena_floor', 'arena', 'box', -1, 38, 1, 38, 'paving'),
  ('arena_deck', 'arena', 'box', 0, 8, 2, 8, 'dark_concrete'),
  ('arena_pad', 'arena', 'cylinder', 2, 2, 0.05, 2, 'screen');

WITH
  quarter (name, shape, x, z, width, height, depth, material) AS (VALUES
    ('wall', 'box', 0.5, 18.5, 37, 5, 1, 'concrete'),
    ('ramp', 'ramp', 0, 7, 3, 2, 6, 'tread'),
    ('screen', 'box', 12.5, 10.5, 5, 3, 0.6, 'blue_panel'),
    ('cover', 'box', -3, 13.5, 4, 1.2, 0.8, 'hazard'),
    ('pillar', 'cylinder', 6.5, 6.5, 1.6, 5, 1.6, 'rust_panel')),
  turn (yaw, c, s) AS (VALUES (0, 1, 0), (90, 0, 1), (180, -1, 0), (270, 0, -1))
INSERT INTO init_block (key, level, shape, x, z, width, height, depth, yaw, material)
SELECT 'arena_' || name || '_' || yaw, 'arena', shape, c * x + s * z, c * z - s * x,
  width, height, depth, yaw, material
FROM quarter, turn;

WITH
  quarter (name, x, z, facing) AS (VALUES ('corner', 15, 15, 80), ('side', -3, 16, 0)),
  turn (yaw, c, s) AS (VALUES (0, 1, 0), (90, 0, 1), (180, -1, 0), (270, 0, -1))
INSERT INTO init_start (key, level, x, y, z, yaw)
SELECT 'arena_' || name || '_' || yaw, 'arena', c * x + s * z, 0.05, c * z - s * x, facing + yaw
FROM quarter, turn;

WITH
  quarter (item, count, x, z, respawn) AS (VALUES
    ('scatter', 1, 12.5, 8.5, 20), ('cells', 20, 5, 16, 10), ('medkit', 1, 3.2, 5, 25)),
  turn (yaw, c, s) AS (VALUES (0, 1, 0), (90, 0, 1), (180, -1, 0), (270, 0, -1))
INSERT INTO init_spawn (key, level, item, count, x, y, z, respawn)
SELECT 'arena_' || item || '_' || yaw, 'arena', item, count, c * x + s * z, 0.5, c * z - s * x, respawn
FROM quarter, turn;

INSERT INTO init_spawn (key, level, item, y, respawn)
VALUES ('arena_launcher', 'arena', 'launcher', 2.7, 30);
