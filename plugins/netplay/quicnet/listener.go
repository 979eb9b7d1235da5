package quicnet

import (
	"context"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay"
)

// A Listener gives a host the links of those who have proved the password.
type Listener struct {
	options   Options
	socket    *net.UDPConn
	transport *quic.Transport
	gate      gate
	// checking lets one password be checked at a time, which bounds the memory and the cores that joiners can take.
	checking sync.Mutex
	proved   chan *link

	open    context.Context
	close   context.CancelFunc
	workers sync.WaitGroup
}

// Listen opens a UDP port, such as ":7777" for every interface, or "127.0.0.1:0" for any on the loopback.
func Listen(address string, o Options) (*Listener, error) {
	certificate, err := newCertificate()
	if err != nil {
		return nil, err
	}
	local, err := net.ResolveUDPAddr("udp", withPort(address))
	var socket *net.UDPConn
	if err == nil {
		socket, err = net.ListenUDP("udp", local)
	}
	if err != nil {
		return nil, diag.Errorf(diag.Pos{}, "cannot listen on %q: %v", address, err).WithHint("give an address of this machine and a free port, such as :7778")
	}
	l := &Listener{
		options: o, socket: socket, proved: make(chan *link, maxJoining),
		gate: gate{began: time.Now(), sources: map[netip.Prefix]*source{}},
		// A forged source then costs the host no handshake.
		transport: &quic.Transport{Conn: o.Impairment.apply(socket), VerifySourceAddress: func(net.Addr) bool { return true }},
	}
	listener, err := l.transport.Listen(&tls.Config{
		Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol}, SessionTicketsDisabled: true,
	}, config(1))
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	l.open, l.close = context.WithCancel(context.Background())
	l.workers.Go(func() {
		for {
			conn, err := listener.Accept(l.open)
			if err != nil {
				return
			}
			l.workers.Go(func() { l.serve(conn) })
		}
	})
	return l, nil
}

func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{NotAfter: time.Now().AddDate(10, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, err
}

func (l *Listener) serve(conn *quic.Conn) {
	stream, refusal := l.check(conn)
	if refusal != codeDone || stream == nil {
		l.refuse(conn, stream, refusal)
		return
	}
	link := newLink()
	defer context.AfterFunc(l.open, link.Close)()
	if !offer(l.proved, link) {
		link.Close()
	}
	link.run(conn, stream, netplay.MaxJoinerMessage)
}

// refuse tells a joiner why it may not come in. The packet that closes a connection is sent only once and may be lost,
// so a joiner that has got as far as its stream is told by a reset of that, which is repeated until it arrives.
func (l *Listener) refuse(conn *quic.Conn, stream *quic.Stream, code quic.ApplicationErrorCode) {
	if stream != nil {
		stream.CancelWrite(quic.StreamErrorCode(code))
		select {
		case <-conn.Context().Done():
		case <-l.open.Done():
		case <-time.After(linger):
		}
	}
	_ = conn.CloseWithError(code, "") // There is nobody to tell if it fails.
}

// check returns a joiner's stream, if it has sent a proof on one, and the code of any refusal.
func (l *Listener) check(conn *quic.Conn) (*quic.Stream, quic.ApplicationErrorCode) {
	source, allowed := l.gate.enter(conn.RemoteAddr())
	if !allowed {
		return nil, codeTooMany
	}
	defer l.gate.leave(source)
	ctx, cancel := context.WithTimeout(l.open, handshakeLimit)
	defer cancel()
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		return nil, codeDone
	}
	keep := context.AfterFunc(ctx, func() { stream.CancelRead(0) })
	got := make([]byte, proofSize)
	_, err = io.ReadFull(stream, got)
	if !keep() || err != nil {
		return nil, codeDone
	}

	l.checking.Lock()
	defer l.checking.Unlock()
	if !l.gate.mayGuess(source) || l.open.Err() != nil {
		return stream, codeTooMany
	}
	want, ours, err := proofs(conn, l.options.Password)
	if err != nil || !hmac.Equal(got, want) {
		l.gate.failed(source)
		return stream, codePassword
	}
	// A joiner that gives no room to write in must not hold up the others.
	if err := stream.SetWriteDeadline(time.Now().Add(time.Second)); err != nil {
		return nil, codeDone
	}
	if _, err := stream.Write(ours); err != nil {
		return nil, codeDone
	}
	return stream, codeDone
}

// Addr returns the address that is listened on.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Accept returns a new link, if there is one.
func (l *Listener) Accept() (netplay.Link, bool) {
	select {
	case link := <-l.proved:
		return link, true
	default:
		return nil, false
	}
}

// Close closes every link, waits a moment for their last messages, and closes the port.
func (l *Listener) Close() error {
	l.close()
	l.workers.Wait()
	l.options.Impairment.drain()
	return errors.Join(l.transport.Close(), l.socket.Close())
}
