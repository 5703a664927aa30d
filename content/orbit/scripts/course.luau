-- Crystals, the wormhole, crumbling planets, and starting over.

local planets = require("lib/planets")

--- Beyond this the astronaut is out of the picture.
local EDGE = vector.create(30, 18, 0)

--- The speed at which a crumbling planet throws the astronaut off, in metres per second.
local BLAST = 3

local function switch(on, cells)
	if on then
		verb.enable(cells)
	else
		verb.disable(cells)
	end
end

--- Puts the astronaut and the planets back. Jumps still count, and crystals stay gathered.
local function sendBack()
	local start = init_start[info_progress.level]
	for key, state in info_planet do
		if init_planet[key].level == info_progress.level then
			if state.gone then
				verb.spawn({ spawn = key })
			end
			verb.enable({ field = key })
			verb.enable({ emitter = key })
			verb.disable({ emitter = key .. "_dust" })
			rows.remove(state)
		end
	end
	world.cancel("swallowed")
	verb.teleport({ position = start.position, yaw = start.yaw, target = "players" })
	verb.play({ sound = "lost", particle = "sparkle", position = start.position })
	info_pilot.stood_at = world.time()
end

local function crumble(planet, ground)
	local key, state = planet.key, info_planet[planet.key]
	if not state and planet == ground and db_planet[planet.planet].lasts then
		rows.insert(info_planet, { planet = key, ends_at = world.time() + db_planet[planet.planet].lasts })
		verb.enable({ emitter = key .. "_dust" })
		verb.play({ sound = "rumble", position = planets.middle(planet) })
	elseif state and world.time() >= state.ends_at then
		state.gone = true
		if planet == ground then
			local way = vector.normalize(world.body().position - planets.middle(planet))
			verb.push({ amount = BLAST, direction = way, target = "players" })
			world.after(1.2, "swallowed")
		end
		verb.remove({ spawn = key })
		verb.disable({ field = key })
		verb.disable({ emitter = key })
		verb.disable({ emitter = key .. "_dust" })
		verb.play({ sound = "burst", particle = "rubble", position = planets.middle(planet) })
	end
end

local function finish(course, score)
	score.done = true
	verb.play({ sound = "warp", target = "players" })
	verb.show({ tint = "warp" })
	if course.leads_to then
		verb.level({ to_level = course.leads_to })
	else
		verb.win()
	end
	info_pilot.stood_at = world.time()
end

on("tick", function()
	local level, body = info_progress.level, world.body()
	local course, score = init_course[level], rows.put(info_course, { level = level })
	if score.done then
		body.velocity = vector.zero
		return
	end
	score.crystals = #rows.where(info_pickup, { level = level })
	switch(score.crystals == 0, { emitter = level .. "_open" })
	switch(score.crystals > 0, { emitter = level .. "_shut" })

	local all = planets.all()
	local touched = planets.at(all, body.position, 0.5)
	local ground = body.grounded and touched
	for _, planet in all do
		crumble(planet, ground)
	end
	if ground then
		info_pilot.stood_at = world.time()
	end
	local isOut = math.abs(body.x) > EDGE.x or math.abs(body.y) > EDGE.y
	local isBurnt = touched and db_planet[touched.planet].burns
	if score.crystals == 0 and vector.magnitude(body.position - planets.middle(course)) < 2 then
		finish(course, score)
	elseif isOut or isBurnt or world.time() > info_pilot.stood_at + db_pilot.patience then
		verb.say({ text = if isBurnt then "burnt" else "adrift", amount = 2 })
		sendBack()
	end
end)

on("timer", { name = "swallowed" }, function()
	if not world.body().grounded and info_progress.outcome == "playing" then
		verb.say({ text = "too_slow", amount = 2 })
		sendBack()
	end
end)

-- A fresh try at par.
on("pressed", { input = "reload" }, function()
	if info_progress.outcome ~= "playing" then
		return
	end
	sendBack()
	info_course[info_progress.level].jumps = 0
	for _, spawn in rows.where(init_spawn, { level = info_progress.level, item = "crystal" }) do
		if #world.spawned(spawn) == 0 then
			verb.spawn({ spawn = spawn })
		end
	end
end)
