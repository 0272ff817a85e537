-- For scripts whose next request follows from a reply: wrk sends the requests in this list, in order.

local waiting = {}
local is_checked = false

function request()
  if not is_checked then -- wrk looks at one request before it begins, and never sends it
    is_checked = true
    return waiting[1]
  end
  return table.remove(waiting, 1)
end

return waiting
