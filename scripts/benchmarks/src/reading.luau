-- The words in capitals are filled in by `scripts.rs`.

local plains = {}
for id = 1, ROWS do
	plains[id] = { n = id, FIELDS }
end

on("joined", function()
	for id = 1, ROWS do
		rows.insert(info_wide, { n = id })
	end
end)

on("tick", function()
	-- The table changes in every tick, as those of things in play do.
	info_wide[1].c0 = world.tick()
	local sum = 0
	for _ = 1, PASSES do
		for id = 1, ROWS do
			local plain, fixed, changing = plains[id], db_wide[id], info_wide[id]
			sum = sum READS
		end
	end
	assert(sum >= ROWS * PASSES)
end)
