-- Adds to Outpost whatever features of the renderer it does not use itself.
INSERT INTO media_image (key, file) VALUES ('clouds', 'clouds.png'), ('waves', 'waves.png');
UPDATE db_sky SET image = 'clouds', image_yaw = 30 WHERE key = 'afternoon';
UPDATE db_sky SET tone = 'filmic' WHERE key = 'night';
UPDATE db_layer SET field_of_view = 55 WHERE key = 'weapon';
UPDATE init_level SET light_texel = 1, light_rays = 8, probe_spacing = 3 WHERE baked_light;
UPDATE db_material SET height_map = 'waves', parallax = 1 WHERE key = 'paving';

INSERT INTO db_material (key, shading, colour, shine, metalness, roughness) VALUES
  ('gloss', 'specular', '#c03020', '#ffffff', 0, 0.4),
  ('halo', 'rim', '#202040', '#60c0ff', 0, 0.5),
  ('chrome', 'metallic', '#e0e0e0', '#ffffff', 1, 0.2);
INSERT INTO db_material (key, texture, glow_map, glow, occlusion_map, height_map, displacement)
VALUES ('lumpy', 'hazard', 'waves', '#003000', 'waves', 'waves', 0.2);

WITH RECURSIVE step (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM step WHERE n < 23),
  paint (n, key) AS (VALUES (0, 'gloss'), (1, 'halo'), (2, 'chrome'), (3, 'lumpy'))
INSERT INTO init_block (key, level, shape, x, y, z, material, solid, light_detail, layer)
SELECT 'show_' || step.n, 'yard', iif(paint.n = 3, 'box', 'sphere'), step.n % 6 * 5 - 12, 2.5,
  step.n / 6 * 6 - 5, paint.key, 0, step.n % 3, 'world'
FROM step JOIN paint ON paint.n = step.n % 4
UNION ALL
SELECT 'far_' || n, 'yard', 'sphere', n % 6 * 5 - 12, 7, n / 6 * 6 - 9, 'halo', 0, 1,
  iif(n % 2, 'background', 'sky')
FROM step;

INSERT INTO init_light (key, level, kind, x, y, z, colour, strength, range, pitch, baked) VALUES
  ('show_spot', 'yard', 'spot', 3, 7, 8, '#ff8080', 3, 14, -80, 0),
  ('show_point', 'yard', 'point', -3, 1, 9, '#80ff80', 2, 6, 0, 0),
  ('show_fill', 'yard', 'directional', 0, 0, 0, '#202040', 1, 1, -30, 0);

INSERT INTO db_inset (key) VALUES ('show_map');
INSERT INTO db_screen (key, shown) VALUES ('show_map', 1);
INSERT INTO db_widget (key, screen, kind, inset, x, y, width, height)
VALUES ('show_map', 'show_map', 'image', 'show_map', 0.3, 0.1, 120, 120);

INSERT INTO db_quality (key, lighting, culling, batching, relief, soft_shadows) VALUES
  ('forward', 'forward', 'occlusion', 1, 'parallax', 1),
  ('deferred', 'deferred', 'occlusion', 1, 'parallax', 1),
  ('wasteful', 'forward', 'none', 0, 'parallax', 1);
