package quicnet

import (
	"context"
	"crypto/hmac"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay"
)

// A Dialer makes links to one host.
type Dialer struct {
	options   Options
	host      *net.UDPAddr
	socket    *net.UDPConn
	transport *quic.Transport
	links     sync.WaitGroup
}

// NewDialer looks up a host, such as "example.org" or "192.0.2.1:4000", and opens a socket.
func NewDialer(address string, o Options) (*Dialer, error) {
	host, err := net.ResolveUDPAddr("udp", withPort(address))
	if err != nil {
		return nil, diag.Errorf(diag.Pos{}, "cannot find the host %q: %v", address, err).WithHint("an address is NAME or NAME:PORT, and on a command line comes before the mods")
	}
	if host.IP == nil || host.IP.IsUnspecified() {
		host.IP = net.IPv4(127, 0, 0, 1)
	}
	local := &net.UDPAddr{}
	if host.IP.IsLoopback() { // Then there is no need to open a port to the network.
		local.IP = host.IP
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{}, "cannot open a socket: %v", err)
	}
	return &Dialer{options: o, host: host, socket: socket, transport: &quic.Transport{Conn: o.Impairment.apply(socket)}}, nil
}

// Dial returns a link, which connects in the background.
func (d *Dialer) Dial() netplay.Link {
	l := newLink()
	d.links.Go(func() { l.fail(d.connect(l)) })
	return l
}

func (d *Dialer) connect(l *link) error {
	// The password stands in for the certificate.
	conn, err := d.transport.Dial(l.wanted, d.host, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{protocol}}, config(-1))
	if err != nil {
		return d.explain(err)
	}
	defer conn.CloseWithError(codeDone, "") //nolint:errcheck // There is nobody to tell.
	keep := context.AfterFunc(l.wanted, func() { _ = conn.CloseWithError(codeDone, "") })
	stream, err := d.prove(conn)
	keep()
	if err != nil {
		return d.explain(err)
	}
	l.run(conn, stream, netplay.MaxHostMessage)
	return errClosed
}

var errImpostor = errors.New("it does not know the password")

func (d *Dialer) prove(conn *quic.Conn) (*quic.Stream, error) {
	ours, want, err := proofs(conn, d.options.Password)
	if err != nil {
		return nil, err
	}
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, err
	}
	if err := stream.SetDeadline(time.Now().Add(2 * handshakeLimit)); err != nil {
		return nil, err
	}
	if _, err := stream.Write(ours); err != nil {
		return nil, err
	}
	got := make([]byte, proofSize)
	if _, err := io.ReadFull(stream, got); err != nil {
		return nil, err
	}
	if !hmac.Equal(got, want) {
		return nil, errImpostor
	}
	return stream, stream.SetDeadline(time.Time{})
}

func (d *Dialer) explain(err error) error {
	failure := func(why string) *diag.Diagnostic { return diag.Errorf(diag.Pos{}, "cannot join %v: %s", d.host, why) }
	code := codeDone
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		code = closed.ErrorCode
	} else if reset, ok := errors.AsType[*quic.StreamError](err); ok {
		code = quic.ApplicationErrorCode(reset.ErrorCode)
	}
	transport, _ := errors.AsType[*quic.TransportError](err)
	timeout, _ := errors.AsType[net.Error](err)
	switch {
	case code == codePassword:
		return failure("the password is wrong").WithHint("give the host's password, or none if it has none")
	case code == codeTooMany, transport != nil && transport.ErrorCode == quic.ConnectionRefused:
		return failure("the host has had too many attempts to join").WithHint("wait a moment, and try again")
	case timeout != nil && timeout.Timeout():
		return failure("the host does not answer").WithHint("check the address, and that its UDP port is open and forwarded")
	}
	return failure(err.Error())
}

// Close waits a moment for the links' last messages, and closes the socket. The links must have been closed.
func (d *Dialer) Close() error {
	d.links.Wait()
	d.options.Impairment.drain()
	return errors.Join(d.transport.Close(), d.socket.Close())
}
