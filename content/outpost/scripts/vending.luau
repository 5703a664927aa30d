-- The vending machine. The engine has checked that the button was enabled, so the buyer can pay
-- and a lot is left.

local function holdings(body: InfoBody, item: string): number
	return body.health + body.armour + world.carried(body, item)
end

on("clicked", { widget = "shop_buy" }, function(event)
	local ware: DbStock = event.row
	local buyer = world.thing(event.player) :: InfoBody

	local before = holdings(buyer, ware.item)
	verb.give({ item = ware.item, amount = ware.count })
	if holdings(buyer, ware.item) == before then
		verb.say({ text = "shop_useless" })
		return
	end

	verb.take({ item = "chips", amount = ware.price })
	local sale = rows.put(info_sale, { item = ware.item })
	sale.lots += 1
end)
