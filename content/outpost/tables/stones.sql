-- Stones about the desert. The further they are, the simpler their meshes.
WITH RECURSIVE stone (number, along, across) AS (
  SELECT 1, 17, 29
  UNION ALL
  SELECT number + 1, (along * 73 + 41) % 751, (across * 59 + 13) % 751 FROM stone WHERE number < 260
)
INSERT INTO init_scenery (key, level, model, x, z, yaw, scale, collider, light_detail)
SELECT 'stone_' || number, 'yard', 'rock', (along - 375) / 10.0, (across - 375) / 10.0, number * 47,
  (12 + number % 7 * 5) / 100.0, 'none', 0
FROM stone
WHERE max(abs(along - 375), abs(across - 375) + 20) > 240
  AND (along - 375) * (along - 375) + (across - 375) * (across - 375) < 410 * 410;
