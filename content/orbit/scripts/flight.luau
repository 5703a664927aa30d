-- Aiming, the predicted flight, and the jump itself.

local planets = require("lib/planets")

local function held(action)
	local input = rows.find(info_input, rows.where(info_player, { number = 1 })[1], action)
	return if input then input.value else 0
end

--- Straight up from the planet that the astronaut stands on.
local function takeOff(body, all)
	local planet = body.grounded and planets.at(all, body.position, 0.5)
	return planet and vector.normalize(body.position - planets.middle(planet))
end

--- Moves the dots along the flight, stepping it just as the engine will.
local function predict(place, velocity, all)
	local dots = rows.where(info_prop, { prop = "dot", level = info_progress.level })
	local step = 1 / db_setting.tick_rate
	local ticks = math.round(db_pilot.foresight / step / #dots)
	local met = nil
	for _, dot in dots do
		for _ = 1, if met then 0 else ticks do
			local after = velocity + space.gravity(place) * step
			place += (velocity + after) * (step / 2)
			velocity = after
		end
		met = met or planets.at(all, place, 0)
		-- Those that are left over hide inside the planet.
		dot.position = if met then planets.middle(met) else place
	end
end

on("tick", function()
	local body, all = world.body(), planets.all()
	local way = takeOff(body, all)
	if way then
		local change = (held("forward") - held("back")) * db_pilot.power_rate / db_setting.tick_rate
		info_pilot.power = math.clamp(info_pilot.power + change, db_pilot.least_power, db_pilot.most_power)
		predict(body.position, way * info_pilot.power, all)
	end
end)

on("pressed", { input = "jump" }, function()
	local body = world.body()
	local way = takeOff(body, planets.all())
	if way and info_progress.outcome == "playing" then
		body.velocity = vector.zero
		verb.push({ amount = info_pilot.power, direction = way })
		verb.play({ sound = "jump", particle = "puff", position = body.position, direction = way })
		info_course[info_progress.level].jumps += 1
	end
end)
