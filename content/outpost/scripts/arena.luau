-- The deathmatch: the first to ten kills wins, and the fallen return far from their rivals.

local KILLS_TO_WIN = 10

--- The distance from a place to the nearest rival who lives.
local function room(place: vector, own: number): number
	local least = math.huge
	for _, body in rows.where(info_body, { actor = "duellist", away = false }) do
		if body.id ~= own and not body.died_at then
			least = math.min(least, vector.magnitude(body.position - place))
		end
	end
	return least
end

on("respawned", { actor = "duellist" }, function(event)
	local own, best, most = event.subject :: number, nil, -1
	for _, start in rows.where(init_start, { level = "arena" }) do
		local distance = room(start.position, own)
		if distance > most then
			best, most = start, distance
		end
	end
	verb.teleport({ target = own, position = best.position, yaw = best.yaw })
end)

on("died", { actor = "duellist" }, function(event)
	local victim = rows.where(info_player, { body = event.subject })[1]
	local killer = event.instigator and rows.where(info_player, { body = event.instigator })[1]
	if not killer or killer.id == victim.id then
		return
	end
	verb.say({ text = "felled", parameters = { killer = killer.name, victim = victim.name }, target = "players" })
	if killer.kills >= KILLS_TO_WIN and world.variable("champion") == 0 then
		verb.set({ variable = "champion", amount = killer.id })
		verb.win()
	end
end)
