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

function print(...)
	local texts = table.pack(...)
	for at = 1, texts.n do
		texts[at] = tostring(texts[at])
	end
	engine.print(table.concat(texts, " "))
end

-- Order. A table that is keyed by tables or functions runs in the order of their addresses.

local function unordered()
	refuse(
		"script-state",
		"this table is keyed by tables or functions, so its order would differ from run to run",
		"key it by ids or keys, or keep a list"
	)
end

local function only_plain(t, name)
	if own(t, "__iter") and getmetatable(t) == "rowcast" then
		refuse("script-error", name .. " cannot go over a game's rows", "write `for key, row in t do`")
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

local guarded_next = next
function pairs(t)
	if type(t) ~= "table" then
		error("pairs needs a table, not " .. type(t), 2)
	end
	local iterate = own(t, "__iter")
	if iterate then
		return iterate(t)
	end
	return guarded_next, t, nil
end

function __rowcast_each(first, second, third)
	local t = if first == guarded_next then second else first
	if type(t) ~= "table" or own(t, "__iter") or (t == first and own(t, "__call")) then
		return first, second, third
	end
	for key in raw_next, t do
		if has_address[type(key)] then
			unordered()
		end
	end
	return raw_next, t, if t == first then nil else third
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
		local steps = cost(...)
		if steps >= 1 then
			charge(steps)
		end
		return work(...)
	end
end

for _, name in { "find", "insert", "remove", "maxn", "clear", "concat" } do
	charged(table, name, function(t, ...)
		local is_at_end = name == "remove" and select("#", ...) == 0
		return if is_at_end then 0 else size(t) / 32
	end)
end
charged(table, "sort", size)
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
