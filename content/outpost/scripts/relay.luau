-- The sentry's weak back, and the supply drop that follows its end.

local SENTRY = "site/sentry"
local CRATES = 5
local SPREAD = 1.4

on("before_hit", { spawn = SENTRY }, function(hit)
	local yaw = math.rad(info_body[hit.subject :: number].yaw)
	local back = vector.create(math.sin(yaw), 0, math.cos(yaw))
	if vector.dot(hit.normal, back) > 0.5 then
		hit.damage *= 2
	end
end)

on("died", { spawn = SENTRY }, function()
	verb.show({ tint = "flash", target = "players" })
	verb.say({ line = "drop_coming", target = "players" })
	for crate = 1, CRATES do
		world.after(0.6 + 0.3 * crate, "drop")
	end
end)

on("timer", { name = "drop" }, function()
	verb.add({ variable = "dropped" })
	local dropped = world.variable("dropped")

	local turn = 2 * math.pi * dropped / CRATES
	local spot = init_marker.drop_zone.position + vector.create(math.cos(turn), 0, math.sin(turn)) * SPREAD
	local sky = spot + vector.create(0, 7, 0)
	local crate = verb.spawn({ prop = "crate", position = sky, yaw = math.random(0, 90) })
	if crate then
		info_prop[crate].spin = vector.create(math.random() - 0.5, 0, math.random() - 0.5)
	end

	if dropped == CRATES then
		local above = init_marker.drop_zone.position + vector.create(0, 2, 0)
		local ground = space.ray(above, vector.create(0, -1, 0), 5)
		verb.spawn({ item = "medkit", position = if ground then ground.position else above })
		verb.say({ line = "drop_landed", parameters = { crates = dropped } })
	end
end)
