-- Questions about the active level's planets.

local planets = {}

function planets.middle(planet)
	return vector.create(planet.x, planet.y, 0)
end

--- Those that have not crumbled.
function planets.all()
	local all = {}
	for _, planet in rows.where(init_planet, { level = info_progress.level }) do
		local state = info_planet[planet.key]
		if not (state and state.gone) then
			table.insert(all, planet)
		end
	end
	return all
end

--- The one among these whose surface is within `margin` of a place.
function planets.at(all, place, margin)
	for _, planet in all do
		if vector.magnitude(place - planets.middle(planet)) < planet.radius + margin then
			return planet
		end
	end
	return nil
end

return planets
