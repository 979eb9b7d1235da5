// Package quicnet carries a netplay session over QUIC, on one UDP port.
//
// A link is one connection: its datagrams, and one stream of messages that each follow their length.
// TLS encrypts it. The host's certificate is made up on the spot and proves nothing, so the two sides
// know each other only by the password, which each proves before any message passes.
package quicnet

import (
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/quic-go/quic-go"
)

// DefaultPort is used for an address that names none.
const DefaultPort = 7777

// Options is what both ends take. The zero value has no password, and leaves the network as it is.
type Options struct {
	Password string
	// Impairment degrades what this end sends.
	Impairment Impairment
}

const (
	protocol = "tnx"
	// handshakeLimit bounds connecting, and then proving the password.
	handshakeLimit = 10 * time.Second
)

// config allows no stream but the joiner's one.
func config(streams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, MaxIncomingStreams: streams, MaxIncomingUniStreams: -1,
		HandshakeIdleTimeout: handshakeLimit, MaxIdleTimeout: 15 * time.Second, KeepAlivePeriod: 2 * time.Second,
		// This fits in a tunnel, and nothing that matters here is larger.
		InitialPacketSize: 1200, DisablePathMTUDiscovery: true,
	}
}

func withPort(address string) string {
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(DefaultPort))
}
