/**
 * All of the page's text. Each entry is a whole sentence or label, so that it can be translated.
 *
 * `{name}` is a parameter. `{name:$}` is an amount in cents, `{name:+$}` one with its sign, and
 * `{name:,}` a number with separators. `{ one, other }` are plural forms, chosen by `count`.
 */

import { REFUSALS } from "./refusals.js";

export const ENGLISH = /** @type {const} */ ({
  ...REFUSALS,

  // The page as a whole
  "app.unknownPlayer":
    "This server does not know your player, so you are a new guest for now. If it finds your player again, you get them back.",
  "app.noStorage.title": "You will not be remembered",
  "app.noStorage.text":
    "This browser blocks site data. If you reload or close this tab, you lose your player, with its chips and its seat. To keep them, allow cookies and site data for this address.",
  "app.noStorage.dismiss": "Play anyway",
  "connection.playerChanged": "Another tab changed the player.",
  "connection.noAnswer": "The server did not answer.",
  "connection.busy": "The server is busy.",
  "connection.noStore": "The server cannot reach its store.",
  "connection.neverAnswered": "The server never answered. Check how things stand, then try again.",
  "connection.connecting": "Cannot reach the server. Trying again…",
  "connection.reconnecting": "Reconnecting…",
  "connection.trouble.store": "The server cannot save play just now.",
  "connection.trouble.crowded": "The server is busy. Trying again…",
  "connection.trouble.restarting": "The server is restarting…",
  "connection.trouble.origin":
    "The server does not accept this address. Whoever runs it can set --public-url.",
  "connection.trouble.outdated": "The server has been updated.",
  "connection.seatHeld": "Your seat is held.",
  "connection.reload": "Reload",
  "connection.retry": "Retry",

  // Dialogs, forms and buttons
  "ui.close": "Close",
  "ui.cancel": "Cancel",
  "ui.mistake.dollars": "{label}: type whole dollars, from {least:$} to {most:$}.",
  "ui.mistake.seconds": "{label}: type a number from {least} to {most}.",
  "ui.loading": "Loading",
  "ui.loadFailed": "That did not load",
  "ui.tryAgain": "Try again",
  "ui.list.find": "Find a name",
  "ui.list.showing": "Showing {shown:,} of {total:,}.",
  "ui.list.more": "Show more",
  "ui.toLobby": "Go to the lobby",
  "ui.share": "Share",
  "ui.copyLink": "Copy link",
  "ui.copyLink.done": "Link copied.",
  "ui.copyLink.selected": "The link is selected: copy it from there.",
  "leave.inHand.title": "Leave in the middle of a hand?",
  "leave.inHand.text": "Your hand stands as it is, and whatever it wins is still yours.",
  "leave.inHand.yes": "Stand and leave",
  "leave.withBet.title": "Leave before the cards come?",
  "leave.withBet.text":
    "You give up your seat, and your bet of {bet:$} comes back. If the cards come first, your hand stands as it is dealt.",
  "leave.withBet.yes": "Leave my seat",
  "leave.keepPlaying": "Keep playing",
  "leave.move.title": "Move to this table?",
  "leave.move.text":
    "Your bankroll is on a seat at another house table. Moving gives that seat up.",
  "leave.move.yes": "Move here",
  "leave.move.waiting": "Waiting for your hand at the other table to end.",

  // Cards, hands and rules

  // The table

  // The narrator

  // The log and notices

  // The lobby
  "lobby.headline": "Blackjack is better {stressed}",
  "lobby.headline.stressed": "with company",
  "lobby.tagline": "Seven seats, live, on any screen. No sign-up.",
  "lobby.feltPrint": "PULL UP A CHAIR",
  "lobby.playNow": "Play now",
  "lobby.playWithBots": "Play with bots",
  "lobby.host": "Host a room",
  "lobby.code.label": "Room code",
  "lobby.code.placeholder": "Have a room code?",
  "lobby.code.join": "Join",
  "lobby.code.notFound":
    "There is no code or link in that. A room code has six letters and digits, and a transfer code has eight.",
  "lobby.footer": "Play money only. Chips cannot be bought, and are worth nothing.",
  "lobby.bankroll": "Bankroll",
  "lobby.heldSeat.text": "Your bankroll is on a seat at a house table.",
  "lobby.heldSeat.return": "Back to my seat",
  "lobby.heldSeat.giveUp": "Give it up",
  "lobby.heldSeat.waiting": "Your seat is freed when its hand ends.",
  "lobby.rooms.title": "Your rooms",
  "lobby.rooms.closed": "Closed",
  "lobby.rooms.seated": "Your seat",
  "lobby.rooms.showAll": "Show all {count}",
  "lobby.tables.title": "Open tables",
  "lobby.tables.live": "Live",
  "lobby.tables.failed": "The tables did not load",
  "lobby.tables.none.title": "No tables are open",
  "lobby.tables.none.text": "Host a room, and it is yours in a moment.",
  "lobby.pager.label": "Pages of tables",
  "lobby.pager.previous": "Previous",
  "lobby.pager.page": "Page {page}",
  "lobby.pager.next": "Next",
  "lobby.table.house": "House table",
  "lobby.table.hosted": "Hosted room",
  "lobby.table.edgeUnknown": "House edge …",
  "lobby.table.chart": "Strategy chart",
  "lobby.table.free": { one: "{free} of {count} seat free", other: "{free} of {count} seats free" },
  "lobby.table.full": "Full",
  "lobby.table.bots": { one: "{count} bot", other: "{count} bots" },
  "lobby.table.queued": "{count} waiting",
  "lobby.table.sit": "Sit down",
  "lobby.table.sit.named": "Sit down: {name}",
  "lobby.table.queue": "Join the queue",
  "lobby.table.queue.named": "Join the queue: {name}",
  "lobby.table.watch": "Watch",
  "lobby.table.watch.named": "Watch: {name}",

  // The room
  "room.locked": "Locked",
  "room.locked.title": "This room is locked",
  "room.locked.text": "The host is letting nobody new in. Ask them to unlock it, then try again.",
  "room.password.label": "Password",
  "room.password.title": "This room has a password",
  "room.password.text": "The host can tell you what it is.",
  "room.password.submit": "Enter",
  "room.password.empty": "Type the password.",
  "room.password.wrong": "That is not the password. Capitals count.",
  "room.watching": "{count} watching",
  "room.finding": "Finding your table",
  "room.back": "Back to the lobby",
  "room.code": "Room {code}",
  "room.lastRound": "Last round",
  "room.host": "Host",
  "room.invite": "Invite",
  "room.soundOff": "Sound off",
  "room.panel": "Around the table",
  "room.tab.chat": "Chat",
  "room.tab.people": "People",
  "room.tab.log": "Log",
  "room.suggest.bots": "Alone here?",
  "room.suggest.bots.decline": "No bots, thanks",
  "room.suggest.name": "You are {name}",
  "room.suggest.name.decline": "Keep this name",
  "room.notFound.title": "There is no table here",
  "room.notFound.text":
    "Nothing goes by the code {code}. The room may have expired, or a letter may be wrong. Ask the host for a fresh link.",
  "room.banned.title": "You are banned from this room",
  "room.banned.text":
    "Only its host can let you back in. A hand that you had in play is still settled.",
  "room.removed.title": "The host removed you",
  "room.removed.text":
    "A hand that you had in play is still settled, and the room remembers your chips.",
  "room.removed.return": "Go back in",
  "room.failed": "The table did not open",
  "room.closed.title": "The room has closed",
  "room.closed.needsPassword": "To see its history too, type its password.",
  "room.closed.text": "Here is how everyone finished at {name}. This link shows it until {until}.",
  "room.closed.hostLog": "Host log",
  "room.closed.hostLog.title": "What the hosts did",
  "menu.title": "Menu",
  "menu.help": "How to play",
  "menu.hostControls": "Host controls",
  "menu.ledger": "Ledger",
  "menu.history": "History",
  "menu.coach": "Coach",
  "menu.coach.off": "The host has turned it off here",
  "menu.tv": "Open the TV view",
  "menu.player": "Name and devices",
  "menu.soundOn": "Turn sound on",
  "menu.soundOff": "Turn sound off",
  "menu.sitOut": "Sit out",
  "menu.comeBack": "Come back",
  "menu.leaveSeat": "Leave my seat and watch",
  "invite.share.room.qr": "QR code of the room link",
  "invite.share.room.code": "Room code",
  "invite.share.room.link": "Room link",
  "invite.share.transfer.code": "Transfer code",
  "invite.share.transfer.link": "Transfer link",
  "invite.share.transfer.qr": "QR code of the transfer link",
  "invite.title": "Invite friends",
  "invite.text": "Friends scan this, open the link, or type the code in the lobby.",
  "invite.closed.title": "Share the results",
  "invite.closed.text": "Anyone with this link can read the ledger and the history.",
  "invite.needsPassword": "They also need the password.",
  "invite.locked": "The room is locked now, so nobody new gets in.",
  "invite.localOnly":
    "This link works only on this computer. For phones on your network, start the server with {option}.",
  "tv.stakes": { one: "{limits} · {count} deck", other: "{limits} · {count} decks" },
  "tv.waiting": "{count} waiting for a seat",
  "tv.scan.play": "Scan to play.",
  "tv.scan.full": "Scan to watch, or to wait for a seat.",
  "tv.scan.password.play": "Scan and type the password to play.",
  "tv.scan.password.full": "Scan and type the password to watch, or to wait for a seat.",
  "tv.scan.locked": "The room is locked, so nobody new gets in.",
  "tv.scan.closing": "This is the last round. Scan to see the results.",

  // People and chat
  "people.you": "You",
  "people.heading": "{group} · {count:,}",
  "people.group.seated": "At the table",
  "people.group.queued": "Waiting for a seat",
  "people.group.watching": "Watching",
  "people.group.spoke": "Others who chatted",
  "people.group.screens": "Showing the TV view",
  "people.group.muted": "Others who are muted",
  "people.group.banned": "Banned",
  "people.noneSeated": "Every seat is free.",
  "people.noneWatching": "Nobody is watching.",
  "people.unnamed": "The others are listed once they chat.",
  "people.tag.host": "Host",
  "people.tag.muted": "Muted",
  "people.tag.bot": "Bot",
  "people.tag.away": "Away",
  "people.tag.leaving": "Leaving",
  "people.tag.sittingOut": "Sitting out",
  "people.tag.next": "Next",
  "people.tag.place": "Number {place}",
  "people.rename": "Change your name",
  "people.manage": "Manage {name}",
  "people.unban": "Unban",
  "people.unban.named": "Unban {name}",
  "people.give": "Give",
  "people.give.amount": "Chips to give",
  "people.give.done": "{name} gets {amount:$}.",
  "people.give.afterRound": "{name} gets {amount:$} when this round ends.",
  "people.sitOut": "Sit them out",
  "people.sitOut.hint": "Rounds start without them",
  "people.mute": "Mute",
  "people.mute.hint": "Keep them out of the chat",
  "people.unmute": "Unmute",
  "people.unmute.hint": "Let them chat again",
  "people.handOver": "Make host",
  "people.handOver.hint": "Hand the room over",
  "people.handOver.title": "Hand the room over?",
  "people.handOver.text":
    "{name} becomes the host, and only they can hand it back. If they are away and stay away for a minute, the room is yours again.",
  "people.handOver.yes": "Hand over",
  "people.remove": "Remove",
  "people.remove.hint": "A hand in play is settled first",
  "people.ban": "Ban",
  "people.ban.hint": "Remove them and keep them out",
  "people.ban.title": "Ban this person?",
  "people.ban.text": "{name} stays out until you lift the ban, under People.",
  "chat.unread": "Chat, {count} unread",
  "chat.lines": "Chat lines",
  "chat.empty.title": "Nobody has spoken yet",
  "chat.empty.text": "Players and spectators can all talk here.",
  "chat.message": "Message",
  "chat.placeholder": "Say something…",
  "chat.placeholder.muted": "The host has muted you",
  "chat.send": "Send",

  // Hosting

  // The ledger

  // My player
  "player.welcomeBack": "Welcome back, {name}.",
  "player.title": "Your player",
  "player.pickName": "Pick a name",
  "player.name": "Your name",
  "player.name.empty": "Type a name.",
  "player.name.save": "Save",
  "transfer.send.title": "Play on another device",
  "transfer.send.hint": "Take your name, chips and seat along",
  "transfer.send.text": {
    one: "Scan this with your other device. It works once, for {count} minute. Whoever uses it plays as you, so keep it to yourself.",
    other:
      "Scan this with your other device. It works once, for {count} minutes. Whoever uses it plays as you, so keep it to yourself.",
  },
  "transfer.enter.title": "Enter a transfer code",
  "transfer.enter.hint": "Bring your player to this device",
  "transfer.enter.text":
    "On the device that has your player, press your name, then “Play on another device”.",
  "transfer.enter.label": "Transfer code",
  "transfer.enter.submit": "Continue",
  "transfer.enter.wrong":
    "That transfer code is wrong, used or expired. Make a new one on your other device.",
  "transfer.replace.title": "Replace this device’s player?",
  "transfer.replace.text":
    "This device plays as {name}, with {bankroll:$}. That player and its chips are lost, unless another device has them too.",
  "transfer.replace.yes": "Replace",
  "transfer.replace.no": "Keep my player",

  // Help

  // History

  // Checking the shuffle

  // The coach

  // Odds
});
