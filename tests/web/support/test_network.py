"""Which address goes in the QR code, from each system's table of routes."""

import socket

import pytest

from scorekeeper.web.support.network import (
    Address,
    lan_addresses,
    linux_routes,
    mac_routes,
    ranked,
    windows_routes,
)

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
office\t00000000\t00000000\t0001\t0\t0\t0\t00000000\t0\t0\t0
usb0\t00000000\t012AA8C0\t0003\t0\t0\t700\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
wlan0\t0000000A\t00000000\t0001\t0\t0\t600\t00FFFFFF\t0\t0\t0
"""
MAC = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#21            UCSg                utun4
default            172.20.10.1        UGScIg                en0
default            192.168.9.1        UGScIg                en5
192.168.64         link#19            UC              bridge100      !
"""
OLD_MAC = """Destination        Gateway            Flags        Refs      Use   Netif Expire
default            172.20.10.1        UGSc           41        0     en0
"""
WINDOWS = """===========================================================================
Tabla de enrutamiento IPv4\r
Rutas activas:
Destino de red        M?scara de red   Puerta de enlace   Interfaz  M?trica
          0.0.0.0          0.0.0.0      En v?nculo       192.168.200.7      1\r
          0.0.0.0          0.0.0.0     192.168.100.1     192.168.100.6      2\r
          0.0.0.0          0.0.0.0         10.1.1.1         10.1.1.40     35\r
     192.168.56.0    255.255.255.0      En v?nculo        192.168.56.1    281\r
===========================================================================
Rutas persistentes:
          0.0.0.0          0.0.0.0      192.168.0.1       1
"""
COMPUTERS = {
    "Linux with two VPNs": (
        linux_routes(LINUX),
        {"wlan0": "10.0.0.9", "tun0": "10.8.0.2", "office": "192.168.7.2", "usb0": "192.168.42.5"},
    ),
    "Mac with a VPN": (
        mac_routes(MAC),
        {"en0": "172.20.10.3", "utun4": "192.168.3.2", "en5": "192.168.9.4", "bridge100": "192.168.64.1"},
    ),
    "older Mac": (mac_routes(OLD_MAC), {"en0": "172.20.10.3", "en1": "192.168.1.4"}),
    "Windows with two VPNs and a cable out": (
        windows_routes(WINDOWS),
        {
            "Intel(R) Wi-Fi 6 AX201": "10.1.1.40",
            "Realtek PCIe GbE Family Controller": "192.168.0.12",
            "Acme Secure Access": "192.168.200.7",
            "TAP-Windows Adapter V9": "192.168.100.6",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        },
    ),
    "Windows whose Wi-Fi goes through Hyper-V": (
        windows_routes(WINDOWS),
        {"Hyper-V Virtual Ethernet Adapter #2": "10.1.1.40", "Realtek": "192.168.0.12"},
    ),
    "a network with no router, and a cable out": (
        windows_routes("10.5.0.0  255.255.255.0  On-link  10.5.0.2  281"),
        {"Wi-Fi": "10.5.0.2", "Realtek": "192.168.0.12"},
    ),
    "no table": (
        [],
        {"en0": "192.168.1.4", "en1": "10.0.0.2", "docker0": "172.17.0.1", "en2": "169.254.1.1"},
    ),
}


@pytest.mark.parametrize(("routes", "adapters"), COMPUTERS.values(), ids=COMPUTERS)
def test_the_wifi_comes_first_and_the_rest_are_still_offered(routes, adapters):
    wifi, *others = [Address(ip, name) for name, ip in adapters.items()]
    first, *rest = ranked([*others, wifi], routes)
    assert (first, set(rest)) == (wifi, set(others))


def test_this_computers_addresses_are_found_without_a_socket(monkeypatch):
    found = lan_addresses()
    monkeypatch.delattr(socket, "socket")
    assert lan_addresses() == found
    assert not [address for address in found if address.ip.startswith("127.")]
