import { HolecardLink } from "./holecard.js";

let rooms = 0;

/** The floor has Holecard's frames but no game, so its tables bet and deal for ever. */
export class FloorLink extends HolecardLink {
  async enter(port, room = `room-${rooms++}`) {
    await this.open(port, `/${room}`);
    this.command("join", {});
    await this.next();
    this.startPinging();
    return room;
  }

  follow(view) {
    if (view.betsAndDeals === 2 * view.seated) view.round++;
  }
}
