"""How a station keeps hold of its main PC, whose address may change and whose key may not."""

from contextlib import suppress
from typing import NamedTuple

from game.link.view import FoundMain
from game.link.wire import discovery
from game.link.wire.network import Address, Network, parse_address
from game.refusal import Refusal


class MainAddress(NamedTuple):
    key: str = ""
    address: Address | None = None
    guess: Address | None = None  # worth a try, since a firewall may stop only the question
    other: FoundMain | None = None  # a main PC with another key, if ours did not answer


def look_for(network: Network, key: str, hints: list[str], *, roam: bool) -> MainAddress:
    """Slow. Search for the main PC with a key or, with none, the one at any of the `hints`."""
    known = []
    for hint in hints:
        with suppress(Refusal):
            known.append(parse_address(hint))
    if not key:
        first = discovery.ask(network, known, broadcast=False, wanted="")
        return MainAddress(*next(iter(first.items()), ()))
    if all(address.is_loopback for address in known):
        network = network._replace(real=False)
    found = discovery.ask(network, known, broadcast=roam, wanted=key)
    if key in found:
        return MainAddress(key, found[key])
    others = sorted(discovery.describe(found), key=lambda main: main.address not in hints)
    guesses = (Address(host, each.port) for each in known if (host := network.resolve(each)))
    return MainAddress(guess=next(guesses, None), other=others[0] if others else None)
