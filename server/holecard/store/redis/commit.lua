-- Applies a batch of commits, and returns a character for each: 1 applied, 0 conflict, E error.
-- script.py adds the first line, and says what ARGV holds.
--
-- Lua has no rollback, so a commit checks all that could fail before its first write.
-- Times and positions stay strings, because Lua prints a large number with too few digits.

local call, args = redis.call, ARGV
local messages = {}

local function require_sorted_set(key)
  local found = call('TYPE', key).ok
  if found ~= 'zset' and found ~= 'none' then error(key .. ' has the wrong type') end
end

local function apply(at, expects, score_expects, puts, touches, deletes, appends, scores, listeners)
  for _ = 1, expects do
    local key, head = args[at], args[at + 1]
    if head == '' then
      if call('EXISTS', key) == 1 then return '0' end
    elseif call('GETRANGE', key, '0', #head - 1) ~= head then
      return '0'
    end
    at = at + 2
  end
  for _ = 1, score_expects do
    local found = call('ZSCORE', args[at], args[at + 1]) or ''
    if tonumber(found) ~= tonumber(args[at + 2]) then return '0' end
    at = at + 3
  end
  local first_value = args[at + 1]
  local first_append = at + 3 * puts + 2 * touches + 2 * deletes
  for i = 0, appends - 1 do require_sorted_set(args[first_append + 4 * i]) end
  for i = 0, scores - 1 do require_sorted_set(args[first_append + 4 * appends + 3 * i]) end

  for _ = 1, puts do
    if args[at + 2] == '' then
      call('SET', args[at], args[at + 1])
    else
      call('SET', args[at], args[at + 1], 'PX', args[at + 2])
    end
    at = at + 3
  end
  for _ = 1, touches do
    call('PEXPIRE', args[at], args[at + 1])
    at = at + 2
  end
  for _ = 1, deletes do
    call('UNLINK', args[at], args[at + 1])
    at = at + 2
  end
  for _ = 1, appends do
    call('ZADD', args[at], args[at + 1], args[at + 2])
    call('ZREMRANGEBYRANK', args[at], '0', args[at + 3])
    at = at + 4
  end
  for _ = 1, scores do
    if args[at + 2] == '' then
      call('ZREM', args[at], args[at + 1])
    else
      call('ZADD', args[at], args[at + 2], args[at + 1])
    end
    at = at + 3
  end
  -- Most tables are on one node, which has no use for its own message.
  if listeners > 0 and call('PUBSUB', 'NUMSUB', args[at])[2] >= listeners then
    local shared = tonumber(args[at + 2])
    local tail = shared > 0 and string.sub(first_value, -shared) or ''
    messages[#messages + 1] = { args[at], args[at + 1] .. tail }
  end
  return '1'
end

local outcomes, at = {}, 1
while at <= #args do
  local size, expects, score_expects, puts, touches, deletes, appends, scores, listeners =
    struct.unpack('>IIIIIIIII', args[at])
  local ok, outcome =
    pcall(apply, at + 1, expects, score_expects, puts, touches, deletes, appends, scores, listeners)
  outcomes[#outcomes + 1] = ok and outcome or 'E'
  at = at + size
end

-- Nobody listens on a replica, so messages are kept out of the replication stream.
redis.set_repl(redis.REPL_NONE)
for _, message in ipairs(messages) do call('PUBLISH', message[1], message[2]) end
return table.concat(outcomes)
