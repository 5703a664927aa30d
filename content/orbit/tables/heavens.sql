-- The stars, and two belts of asteroids that turn about the eye, each in a layer of its own.

INSERT INTO init_scenery (key, level, model, layer, collider, yaw)
SELECT key || '_stars', key, 'stars', 'sky', 'none', sequence * 70 FROM init_level;

WITH RECURSIVE
  rock (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM rock WHERE number < 420),
  placed AS (
    SELECT number, iif(number % 3, 'far_belt', 'near_belt') AS belt, radians(number * 137.508) AS angle,
      40 + number * 29 % 31 AS reach, (number * 53 % 41 - 20) * (number * 7 % 10 + 1) / 22.0 AS rise
    FROM rock
  )
INSERT INTO init_scenery (key, level, model, material, layer, collider, x, y, z, yaw, pitch, scale)
SELECT printf('%s_rock_%03d', level.key, number), level.key, 'asteroid_' || (number % 7 % 3), belt, belt,
  'none', round(reach * cos(angle), 2), round(rise + reach * cos(angle) * (sequence - 3.4) / 9, 2),
  round(reach * sin(angle), 2), number * 71 % 360, number * 13 % 90,
  (2 + number * 11 % 7) / iif(belt = 'far_belt', 12.0, 6.0)
FROM placed, init_level level;

-- A mover turns about its first part.
INSERT INTO init_block (key, level, visible, solid)
SELECT level.key || '_' || layer.key, level.key, 0, 0
FROM init_level level, db_layer layer WHERE layer.key LIKE '%belt';

INSERT INTO init_mover (key, level, blocks, scenery, turn_y, seconds, starts, trip)
SELECT level || '_' || layer, level, level || '_' || layer, group_concat(key, ',' ORDER BY key), 360,
  iif(layer = 'far_belt', 1500, 700), 'level', 'loop'
FROM init_scenery WHERE layer LIKE '%belt' GROUP BY level, layer;
