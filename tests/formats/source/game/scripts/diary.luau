on("joined", function()
	rows.insert(info_diary, { note = "Arrived" })
end)
