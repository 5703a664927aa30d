-- Leaves out of the engine's menus what Orbit has no use for.
UPDATE db_input_action SET number = 0 WHERE key IN ('use', 'fire') OR key LIKE '%weapon%';
UPDATE db_widget SET condition = 'false'
WHERE key IN ('options_sensitivity_row', 'options_invert_row', 'options_subtitles_row', 'options_language_row');
