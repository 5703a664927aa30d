-- A bounty on crawlers, to spend at the vending machine.
on("died", { actor = "crawler" }, function()
	verb.give({ item = "chips", amount = 5, target = "players" })
end)
