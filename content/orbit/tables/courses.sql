-- Turns the workbook's planets and courses into the engine's rows.

INSERT INTO init_field (key, level, x, y, strength, core, range)
SELECT it.key, level, x, y, pull, radius, reach
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet;

INSERT INTO init_scenery (key, level, model, x, y, yaw, roll, scale, collider)
SELECT it.key, level, model, x, y, x * 40, y * 40, radius, 'sphere'
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE lasts IS NULL;

-- One that crumbles is a prop, which can be taken away.
INSERT INTO media_model (key, file, scale)
SELECT it.key, file, radius
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet JOIN media_model m ON m.key = model
WHERE lasts IS NOT NULL;

INSERT INTO db_prop (key, model, shape, mass, gravity, drag, spin_drag)
SELECT it.key, it.key, 'sphere', 1000000, 0, 10, 10
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE lasts IS NOT NULL;

INSERT INTO init_spawn (key, level, prop, x, y, asleep)
SELECT it.key, level, it.key, x, y, 1
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE lasts IS NOT NULL;

-- A ring shows how far each pulls.
INSERT INTO init_emitter (key, level, x, y, scale, sprite)
SELECT it.key, level, x, y, 2 * reach, iif(burns, 'hot_ring', 'ring')
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet;

INSERT INTO init_emitter (key, level, x, y, scale, sprite, particles)
SELECT it.key || '_corona', level, x, y, radius, 'corona', 'flares'
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE burns;

INSERT INTO init_emitter (key, level, x, y, scale, particles, enabled)
SELECT it.key || '_dust', level, x, y, radius, 'shedding', 0
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE lasts IS NOT NULL;

INSERT INTO init_light (key, level, x, y, z, colour, strength, range)
SELECT it.key, level, x, y, 3, '#ff9040', 3, 24
FROM init_planet it JOIN db_planet kind ON kind.key = it.planet WHERE burns;

INSERT INTO init_start (key, level, x, y, yaw)
SELECT course.level, course.level, planet.x, planet.y + radius + 0.05, 180
FROM init_course course JOIN init_planet planet ON planet.key = home;

INSERT INTO init_emitter (key, level, x, y, sprite, particles, enabled)
SELECT level || '_shut', level, x, y, 'shut', '', 1 FROM init_course
UNION ALL
SELECT level || '_open', level, x, y, NULL, 'whirl,motes', 0 FROM init_course;

INSERT INTO init_marker (key, level, z) SELECT level, level, 48 FROM init_course;
UPDATE init_level SET camera_marker = key;

-- The dots of the predicted flight, which scripts/flight.luau moves.
WITH RECURSIVE dot (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM dot WHERE number < 30)
INSERT INTO init_spawn (key, level, prop, x, y, asleep)
SELECT printf('%s_dot_%02d', course.level, number), course.level, 'dot', planet.x, planet.y, 1
FROM dot, init_course course JOIN init_planet planet ON planet.key = home;
