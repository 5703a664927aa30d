-- Replaces the parts of Luau's library that could swallow an overrun, do much work in one step,
-- keep state, or show where a value lies in memory. Returns the engine's protected call.

local engine = ...
local note, charge, refuse, metamethod = engine.note, engine.charge, engine.refuse, engine.metamethod
local raw_xpcall, raw_next, raw_ipairs, raw_tostring = xpcall, next, ipairs, tostring
local type, select, getmetatable, rawlen = type, select, getmetatable, rawlen

local function protected(work, ...)
	return raw_xpcall(work, note, ...)
end
pcall = protected

local function handled(handler, ok, ...)
	if ok then
		return true, ...
	end
	return false, handler((...))
end
function xpcall(work, handler, ...)
	return handled(handler, protected(work, ...))
end

-- Addresses.

local has_address = { table = true, ["function"] = true }

local function own(value, name)
	return type(value) == "table" and getmetatable(value) ~= nil and metamethod(value, name)
end

local function shown(value)
	return if has_address[type(value)] and not own(value, "__tostring") then type(value) else value
end
function tostring(value)
	return raw_tostring(shown(value))
end

local raw_format = string.format
function string.format(pattern, ...)
	local values = table.pack(...)
	for at = 1, values.n do
		values[at] = shown(values[at])
	end
	return raw_format(pattern, table.unpack(values, 1, values.n))
end

-- Order. A table that is keyed by tables or functions runs in the order of their addresses.

local function unordered()
	refuse(
		"script-state",
		"this table is keyed by tables or functions, so its order would differ from run to run",
		"key it by ids or keys, or keep a list"
	)
end

local function is_games(t)
	return type(t) == "table" and getmetatable(t) == "rowcast"
end

local function only_plain(t, name)
	if is_games(t) then
		refuse(
			"script-error",
			name .. " takes an array, not a game's table or row",
			"use `for key, row in t do`, rows.where(t), rows.insert or rows.remove"
		)
	end
end

function next(t, previous)
	only_plain(t, "next")
	local key, value = raw_next(t, previous)
	if has_address[type(key)] then
		unordered()
	end
	return key, value
end

function ipairs(t)
	only_plain(t, "ipairs")
	return raw_ipairs(t)
end

-- Numbers, then strings, each in their order; then any others. The iterator keeps no state.
local raw_sort = table.sort
local function in_order(t)
	local count = 0
	for key in raw_next, t do
		if key ~= count + 1 then
			count = nil
			break
		end
		count = key
	end
	if count then
		return raw_next, t, nil
	end
	local keys = { number = {}, string = {}, boolean = {}, vector = {} }
	for key in raw_next, t do
		local kin = keys[type(key)] or unordered()
		kin[#kin + 1] = key
	end
	raw_sort(keys.number)
	raw_sort(keys.string)
	local following, last = {}, keys
	for _, kin in raw_ipairs({ keys.number, keys.string, keys.boolean, keys.vector }) do
		for _, key in raw_ipairs(kin) do
			following[last], last = key, key
		end
	end
	return function(_, key)
		repeat
			key = following[if key == nil then keys else key]
		until key == nil or rawget(t, key) ~= nil
		return key, if key == nil then nil else rawget(t, key)
	end, t, nil
end

function pairs(t)
	if type(t) ~= "table" then
		error("pairs needs a table, not " .. type(t), 2)
	end
	return (own(t, "__iter") or in_order)(t)
end

local guarded_next = next
function __rowcast_each(first, second, third)
	local t = if first == guarded_next and third == nil then second else first
	if type(t) ~= "table" or own(t, "__iter") or (t == first and own(t, "__call")) then
		return first, second, third
	end
	return in_order(t)
end

local function described(value, depth)
	if type(value) ~= "table" or own(value, "__tostring") or depth == 0 then
		return tostring(value)
	end
	local parts = {}
	for key, inner in pairs(value) do
		if #parts == 50 then
			parts[#parts + 1] = "..."
			break
		end
		local text = described(inner, depth - 1)
		parts[#parts + 1] = if key == #parts + 1 then text else tostring(key) .. " = " .. text
	end
	return "{" .. table.concat(parts, ", ") .. "}"
end

function print(...)
	local texts = table.pack(...)
	for at = 1, texts.n do
		texts[at] = described(texts[at], 2)
	end
	engine.print(table.concat(texts, " "))
end

local raw_clone = table.clone
function table.clone(t)
	if not is_games(t) and getmetatable(t) ~= "event" then
		return raw_clone(t)
	end
	local copy = {}
	for key, value in pairs(t) do
		copy[key] = value
	end
	return copy
end

table.foreach, table.foreachi = nil, nil

-- State.

local raw_gmatch = string.gmatch
function string.gmatch(text, pattern)
	local iterator = raw_gmatch(text, pattern)
	if not __rowcast_loading then
		return iterator
	end
	return function()
		if not __rowcast_loading then
			__rowcast_refuse("this iterator")
		end
		return iterator()
	end
end

function math.random(low, high)
	local part = engine.random()
	if low == nil then
		return part
	elseif high == nil then
		low, high = 1, low
	end
	low, high = math.ceil(low), math.floor(high)
	if not (low <= high) then
		error("math.random has no whole number between those two", 2)
	end
	return low + math.floor(part * (high - low + 1))
end

function math.randomseed()
	refuse("script-sandbox", "random numbers come from the world", "set seed in db_setting")
end

-- Work that grows with the size of an argument.

local function size(value)
	return if type(value) == "table" or type(value) == "string" then rawlen(value) else 0
end

local function charged(library, name, cost)
	local work = library[name]
	library[name] = function(...)
		if library == table then
			only_plain((...), "table." .. name)
		end
		local steps = cost(...)
		if steps >= 1 then
			charge(steps)
		end
		return work(...)
	end
end

for _, name in { "find", "insert", "remove", "maxn", "clear", "concat", "unpack" } do
	charged(table, name, function(t, ...)
		local is_at_end = name == "remove" and select("#", ...) == 0
		return if is_at_end then 0 else size(t) / 32
	end)
end
charged(table, "sort", size)
unpack = table.unpack
charged(table, "move", function(_, from, to)
	return ((tonumber(to) or 0) - (tonumber(from) or 0)) / 32
end)
for _, name in { "lower", "upper", "reverse", "split", "find" } do
	charged(string, name, function(text, part)
		return size(text) * (1 + size(part) / 64) / 256
	end)
end
for _, name in { "len", "offset" } do
	charged(utf8, name, function(text)
		return size(text) / 256
	end)
end

return protected
