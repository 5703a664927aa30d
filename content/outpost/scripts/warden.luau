-- The last fight: the Warden's shield, and the crawlers that it calls as it weakens.

local WAVES = 2

local function isShielded(): boolean
	return #rows.where(info_prop, { prop = "pylon" }) > 0
end

on("before_hit", { spawn = "warden" }, function(hit)
	hit.cancelled = isShielded()
	if hit.cancelled and hit.player then
		verb.say({ line = "shielded", target = "players" })
	end
end)

on("hurt", { spawn = "warden" }, function(event)
	local warden = info_body[event.subject :: number]
	local lost = 1 - warden.health / db_actor.warden.health
	local waves = world.variable("waves")
	if waves < WAVES and lost > (waves + 1) / (WAVES + 1) then
		verb.add({ variable = "waves" })
		for _, hatch in { "hatch_west", "hatch_east" } do
			verb.spawn({ actor = "crawler", marker = hatch })
			verb.play({ sound = "alert", particle = "sparks", marker = hatch })
		end
	end
end)

-- One who comes down again finds the fight as fair as at first, with the damage done kept; but not
-- while another is still in it.
on("arrived", { mover = "hoist" }, function()
	local warden = world.spawned("warden")[1]
	local riders = rows.where(info_body, { actor = "player", riding = "hoist" })
	for _, body in rows.where(info_body, { actor = "player", away = false }) do
		if body.riding ~= "hoist" and not body.died_at and body.y < init_spawn.warden.y + 6 then
			return
		end
	end
	if warden and #riders > 0 then
		verb.teleport({ target = warden, position = init_spawn.warden.position, yaw = init_spawn.warden.yaw })
		verb.armour({ amount = 50, target = riders })
	end
end)

-- Its machines stop with it.
on("died", { spawn = "warden" }, function()
	verb.damage({ amount = 1000, target = rows.where(info_body, { actor = "crawler" }) })
end)
