const REMEMBER_MS = 5000;
/** A quota takes an upload that is still writing after this for one that has failed. */
const WRITING_MS = 60_000;

/**
 * Knows what each caller was told, and holds the bucket and every answer to it.
 * It reads keys by their documented spelling, and shares no code with the library.
 */
export class Judge {
  violations = [];
  #network;
  #places;
  #quotaBytes;
  #reservations = [];
  /** The keys of members and of rosters, which have to be there. */
  #enrolled = new Set();
  #expelled = new Set();

  /** A place is one file in one community. */
  constructor(network, places, quotaBytes = Infinity) {
    this.#quotaBytes = quotaBytes;
    this.#network = network;
    this.#places = places;
    for (const place of places) {
      Object.assign(place, { owners: new Map(), deletes: new Map(), deletedOn: new Map() });
      Object.assign(place, { lastSidecar: 0, lastClaim: 0, hasFailedUpload: false, links: [] });
      Object.assign(place.file, { takedowns: 0, undos: 0, undosBegun: 0, downSince: Infinity });
      Object.assign(place.file, { isErased: false, mayBeErased: false });
      const [community, { sha256 }] = [place.community.id, place.file];
      place.sidecarKey = `_meta/${community}/${sha256}.json`;
      place.claimsPrefix = `_claims/${sha256}/${community}`;
      place.recordsPrefix = `_uploads/${community}/${sha256}/`;
    }
  }

  demand(isMet, violation) {
    if (isMet) return;
    this.violations.push(violation);
    this.#network.trace.push(`VIOLATION: ${violation}`);
  }

  keysUnder(prefix) {
    return this.#network.objectsUnder(prefix).map(({ key }) => key);
  }

  hasKeysOf({ community, file }, owner) {
    const names = (key) => [file.sha256, community.id, owner].every((part) => key.includes(part));
    return this.keysUnder('').some(names);
  }

  /** With the objects that it needs. A text's extension depends on what its upload declared. */
  #sidecarOf({ sidecarKey, file }) {
    const object = this.#network.objects.get(sidecarKey);
    if (object && !object.parsed) {
      const { ext, claimed } = JSON.parse(object.bytes);
      object.parsed = { claimed, needs: [`${file.sha256}.${ext}`, ...file.keys.slice(1)] };
    }
    return object?.parsed;
  }

  #isHeld = (place) => (place.owners.size > 0 || place.isLegacy) && !place.file.mayBeErased;

  /** After every write. */
  inspect() {
    const { objects, now } = this.#network;
    for (const place of this.#places) {
      const sidecar = this.#sidecarOf(place);
      const isClaimed =
        (sidecar && sidecar.claimed !== true) || this.keysUnder(place.claimsPrefix).length > 0;
      place.lastSidecar = sidecar ? Infinity : Math.min(place.lastSidecar, now);
      place.lastClaim = isClaimed ? Infinity : Math.min(place.lastClaim, now);

      const isWhole = sidecar && isClaimed && sidecar.needs.every((key) => objects.has(key));
      this.demand(isWhole || !this.#isHeld(place), 'an acknowledged upload is lost');
      if (sidecar && isClaimed && !place.isLegacy) {
        const records = this.keysUnder(place.recordsPrefix);
        this.demand(records.length > 0, 'readable without a record');
      }
    }
    for (const key of this.#enrolled) this.demand(objects.has(key), 'an enrolment is lost');
  }

  #demandWithinQuota(community, payer) {
    let used = 0;
    for (const { owners, file, community: own } of this.#places)
      for (const [owner, { sponsor = owner }] of owners)
        if (own.id === community && sponsor === payer && !file.mayBeErased)
          used += file.bytes.length;
    for (const part of this.#reservations)
      if (part.account === community + payer && part.expiresAt * 1000 > this.#network.now)
        used += part.size;
    this.demand(used <= this.#quotaBytes, 'a quota is passed');
  }

  reserve({ community, owner, sponsor = owner }) {
    return ({ value }) => {
      if (!value) return;
      this.#reservations.push({ ...value, account: community + sponsor });
      this.#demandWithinQuota(community, sponsor);
    };
  }

  enrol(community, owner) {
    const key = `_members/${community}/${owner}.json`;
    return ({ value }) => {
      if (!value) return;
      this.#enrolled.add(`_members/${community}/listed`);
      if (!this.#expelled.has(key)) this.#enrolled.add(key);
      this.inspect();
    };
  }

  expel({ community, links }, owner) {
    const key = `_members/${community.id}/${owner}.json`;
    this.#expelled.add(key);
    this.#enrolled.delete(key);
    return this.endOf(links.filter((link) => link.owner === owner || link.sponsor === owner));
  }

  upload(place, owner, sponsor) {
    const { file } = place;
    const begunAt = this.#network.now;
    const deletes = { ...place.deletes.get(owner) };
    const wasDown = file.downSince < Infinity;
    const { undosBegun } = file;
    const attempts = () => this.keysUnder(`_attempts/${file.sha256}/`).length;
    const attemptsBefore = attempts();
    return ({ value, error }) => {
      const isOvertaken = deletes.running || deletes.begun !== place.deletes.get(owner)?.begun;
      place.wasWithdrawn ||= !value || isOvertaken;
      if (error?.code === 'taken_down') {
        this.demand(file.takedowns > 0, 'refused without a takedown');
        this.demand(attempts() > attemptsBefore, 'an attempt is not recorded');
      }
      if (!value) return void (place.hasFailedUpload = true);
      const isStillDown = file.isErased || undosBegun === file.undosBegun;
      this.demand(!(wasDown && isStillDown), 'something taken down came back');
      // A delete by the same owner that overlaps may count as the later of the two.
      if (!isOvertaken) place.owners.set(owner, place.owners.get(owner) ?? { sponsor });
      this.inspect();
      if (this.#network.now - begunAt >= WRITING_MS) this.#quotaBytes = Infinity;
      this.#demandWithinQuota(place.community.id, sponsor ?? owner);
    };
  }

  delete(place, owner, server) {
    const deletes = place.deletes.get(owner) ?? { begun: 0, running: 0 };
    place.deletes.set(owner, deletes);
    deletes.begun += 1;
    deletes.running += 1;
    place.owners.delete(owner);
    const claims = this.keysUnder(`${place.claimsPrefix}.${owner}`);
    const endLinks = this.endOf(place.links.filter((link) => link.owner === owner));
    return (outcome) => {
      deletes.running -= 1;
      endLinks(outcome);
      if (!('value' in outcome)) return;
      place.deletedOn.set(server, this.#network.now);
      this.demand(!claims.some((key) => this.#network.objects.has(key)), 'a delete left a claim');
    };
  }

  /** Gives a test of whether one of today's owners has held the blob ever since. */
  #heldFromNow(place, wanted) {
    const owners = [...place.owners].filter(([owner]) => (wanted ?? owner) === owner);
    return () =>
      place.file.takedowns === 0 &&
      ((place.isLegacy && !wanted) || owners.some(([key, run]) => place.owners.get(key) === run));
  }

  read(place, server, variant) {
    const { file } = place;
    const oldest = this.#network.now - REMEMBER_MS;
    const deletedHere = place.deletedOn.get(server) ?? 0;
    const wasDown = file.downSince < oldest;
    const { undosBegun } = file;
    const isStillHeld = this.#heldFromNow(place);
    return ({ value: bytes }) => {
      if (bytes === null) this.demand(!isStillHeld(), 'an acknowledged upload is lost');
      if (!bytes) return;
      this.demand(variant === 'thumbnail' || bytes.equals(file.bytes), 'wrong bytes');
      this.demand(place.lastSidecar >= oldest, 'readable without a sidecar');
      this.demand(place.lastClaim >= oldest, 'readable after its deletion');
      this.demand(place.lastClaim > deletedHere, 'readable where it was just deleted');
      const isStillDown = file.isErased || undosBegun === file.undosBegun;
      this.demand(!(wasDown && isStillDown), 'something taken down came back');
    };
  }

  list(place, owner) {
    const isStillHeld = this.#heldFromNow(place, owner);
    return ({ value }) => {
      const isListed = value?.some(({ sha256 }) => sha256 === place.file.sha256);
      if (value) this.demand(isListed || !isStillHeld(), 'an upload is not in its list');
    };
  }

  share(place, { owner, sponsor }) {
    return ({ value }) =>
      value && place.links.push({ ...value, owner, sponsor, endedAt: Infinity });
  }

  /** For a call that ends these links if it gives true. */
  endOf(links) {
    return ({ value }) => {
      if (value) for (const link of links) link.endedAt = Math.min(link.endedAt, this.#network.now);
    };
  }

  follow(link) {
    const { now } = this.#network;
    const isDead = !link || link.endedAt < now - REMEMBER_MS || link.until * 1000 <= now;
    return ({ value }) => this.demand(!(value && isDead), 'a link that has ended opens');
  }

  takeDown(file, erase) {
    const { undos, undosBegun } = file;
    file.takedowns += 1;
    file.mayBeErased ||= erase;
    return ({ value }) => {
      if (!value) return;
      if (erase && !file.isErased) file.downSince = this.#network.now;
      file.isErased ||= erase;
      if (undos === 0 && undosBegun === file.undosBegun)
        file.downSince = Math.min(file.downSince, this.#network.now);
    };
  }

  undo(file) {
    const { isErased } = file;
    file.undos += 1;
    if (!isErased) Object.assign(file, { undosBegun: file.undosBegun + 1, downSince: Infinity });
    return ({ value }) => {
      file.undos -= 1;
      this.demand(!(isErased && value === 'undone'), 'something taken down came back');
    };
  }

  /** All but the operator's evidence. */
  remainsOf({ sha256 }) {
    return this.keysUnder('').filter(
      (key) => key.includes(sha256) && !/^_(uploads|attempts|takedowns)\//.test(key),
    );
  }
}
