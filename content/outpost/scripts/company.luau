-- The story with several players: what one has found all have, and none can hurt another.

local SHARED = { "rifle", "scatter", "launcher", "keycard" }

local function share(event: Event)
	if event.level == "arena" then
		return
	end
	for _, item in SHARED do
		if #rows.where(info_inventory, { item = item }) > 0 then
			for _, player in info_player do
				if world.carried(player.body, item) == 0 then
					verb.give({ item = item, target = player.body })
				end
			end
		end
	end
end

on("picked_up", share)
on("joined", share)
on("respawned", share)

-- A server's level has begun before anyone joins, so each is told what they have missed.
on("joined", function(event)
	local player = info_player[event.player :: number]
	local reached = rows.where(info_checkpoint, { level = event.level })[1]
	if reached then
		verb.checkpoint({ target = player.body, position = reached.position, yaw = reached.yaw })
	elseif player.name and event.level == "yard" and world.variable("power") == 0 then
		world.after(4, "briefing", player.body)
	end
end)

on("timer", { name = "briefing" }, function(event)
	verb.say({ line = "briefing", target = event.subject })
end)

on("before_hit", { actor = "player" }, function(hit)
	local shooter = hit.instigator and info_body[hit.instigator]
	if shooter and shooter.actor == "player" and hit.instigator ~= hit.subject then
		hit.cancelled = true
	end
end)

for name, text in { joined = "came", returned = "came", parted = "went" } do
	on(name :: EventName, function(event)
		local player = info_player[event.player :: number]
		if player and player.name then
			verb.say({ text = text, parameters = { name = player.name }, target = "players" })
		end
	end)
end
