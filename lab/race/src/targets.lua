-- For wrk: asks in turn for each target in the file that the argument names.

---@type string[]
local requests = {}
---@type integer
local last = 0

---@param arguments string[]
function init(arguments)
  for target in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("GET", target)
  end
end

---@return string
function request()
  last = last % #requests + 1
  return requests[last]
end
