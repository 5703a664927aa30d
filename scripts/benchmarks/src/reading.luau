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
	-- Every other tick changes some rows, and is not timed.
	if world.tick() % 2 == 1 then
		for id = 1, CHANGED do
			info_wide[id].c0 = world.tick()
		end
		return
	end
	local sum = 0
	for _ = 1, PASSES do
		for id = 1, ROWS do
			local plain, fixed, changing = plains[id], db_wide[id], info_wide[id]
			sum = sum READS
		end
	end
	assert(sum >= ROWS * PASSES)
end)
