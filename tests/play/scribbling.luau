-- Writes at random to the columns in TABLES, from VALUES or from other rows.

local function any(list)
	return list[math.random(math.max(#list, 1))]
end

on("joined", function()
	verb.give({ item = "rifle" })
	verb.spawn({ actor = "sentry", position = vector.create(1, 0.1, 8) })
end)

local function scribble()
	local entry = any(TABLES)
	local rows_of, column = entry[1], any(entry[2])
	local row, roll = any(rows.where(rows_of)), math.random(40)
	if roll == 1 then
		rows.remove(row)
	elseif roll == 2 then
		verb.say({ line = "hello" })
		verb.show({ tint = "flash" })
		world.after(1, "drop")
	elseif roll < 8 then
		local fixed = any({ db_actor, db_item, db_prop, init_level, init_spawn, init_mover, info_body })
		row[column] = any(rows.where(fixed))
	else
		row[column] = if roll < 10 then nil else any(VALUES)
	end
	print("wrote")
end

on("tick", function()
	for _ = 1, 3 do
		pcall(scribble)
	end
end)
