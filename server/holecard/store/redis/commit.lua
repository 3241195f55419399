-- Applies a batch of commits, and returns a character for each: 1 applied, 0 conflict, E error.
-- script.py adds the first line, and says what ARGV holds.
--
-- Lua has no rollback, so a commit checks all that could fail before its first write.
-- Times and positions stay strings, because Lua prints a large number with too few digits.

local call, args = redis.call, ARGV
local listings, listing_order, dues = KEYS[1], KEYS[2], KEYS[3]
local messages, message_count = {}, 0

local has_type = {}
local function require_type(key, wanted)
  if has_type[key] then return end
  local found = call('TYPE', key).ok
  if found ~= wanted and found ~= 'none' then error(key .. ' has the wrong type') end
  has_type[key] = true
end

local function apply(at, expects, puts, touches, deletes, appends, listed, due, publishes)
  for _ = 1, expects do
    local key, head = args[at], args[at + 1]
    if head == '' then
      if call('EXISTS', key) == 1 then return '0' end
    elseif call('GETRANGE', key, '0', #head - 1) ~= head then
      return '0'
    end
    at = at + 2
  end
  local first_append = at + 3 * puts + 2 * touches + 2 * deletes
  for i = 0, appends - 1 do require_type(args[first_append + 4 * i], 'zset') end
  if listed > 0 then
    require_type(listings, 'hash')
    require_type(listing_order, 'zset')
  end
  if due > 0 then require_type(dues, 'zset') end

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
  for _ = 1, listed do
    local key = args[at]
    if args[at + 1] == '' then
      call('HDEL', listings, key)
      call('ZREM', listing_order, key)
    else
      call('HSET', listings, key, args[at + 2])
      call('ZADD', listing_order, '0', key)
    end
    at = at + 3
  end
  for _ = 1, due do
    if args[at + 1] == '' then
      call('ZREM', dues, args[at])
    else
      call('ZADD', dues, args[at + 1], args[at])
    end
    at = at + 2
  end
  for _ = 1, publishes do
    message_count = message_count + 1
    messages[message_count] = at
    at = at + 3
  end
  return '1'
end

local outcomes, at = {}, 1
while at <= #args do
  local size, expects, puts, touches, deletes, appends, listed, due, publishes =
    struct.unpack('>IIIIIIIII', args[at])
  local ok, outcome =
    pcall(apply, at + 1, expects, puts, touches, deletes, appends, listed, due, publishes)
  outcomes[#outcomes + 1] = ok and outcome or 'E'
  at = at + size
end

-- Nobody listens on a replica, so messages are kept out of the replication stream.
redis.set_repl(redis.REPL_NONE)
for i = 1, message_count do
  local channel, message, uninterested = unpack(args, messages[i], messages[i] + 2)
  -- Most tables are on one node, which has no use for its own message.
  if call('PUBSUB', 'NUMSUB', channel)[2] > tonumber(uninterested) then
    call('PUBLISH', channel, message)
  end
end
return table.concat(outcomes)
