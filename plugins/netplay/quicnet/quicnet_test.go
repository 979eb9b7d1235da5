package quicnet

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tnxrun/tnx/plugins/netplay"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await[T any](t *testing.T, poll func() (T, bool)) T {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if v, ok := poll(); ok {
			return v
		} else if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func wantFailure(t *testing.T, l netplay.Link, text string) {
	t.Helper()
	if err := await(t, func() (error, bool) { return l.Err(), l.Err() != nil }); !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %q", err, text)
	}
}

func listen(t *testing.T, o Options) *Listener {
	l, err := Listen("127.0.0.1:0", o)
	must(t, err)
	t.Cleanup(func() { must(t, l.Close()) })
	return l
}

func dial(t *testing.T, to net.Addr, o Options) netplay.Link {
	d, err := NewDialer(to.String(), o)
	must(t, err)
	l := d.Dial()
	t.Cleanup(func() {
		l.Close()
		must(t, d.Close())
	})
	return l
}

func TestALinkDeliversItsLastMessages(t *testing.T) {
	o := Options{Password: "secret", Impairment: Impairment{Latency: 2 * time.Millisecond, Jitter: time.Millisecond, Loss: 0.02}}
	listener := listen(t, o)
	joiner := dial(t, listener.Addr(), o)
	host := await(t, listener.Accept)
	got := await(t, func() (netplay.Packet, bool) {
		joiner.SendDatagram([]byte("input"))
		return host.Receive()
	})
	large := bytes.Repeat([]byte("save"), 20_000)
	host.Send(large)
	if !bytes.Equal(await(t, joiner.Receive).Data, large) || string(got.Data) != "input" {
		t.Error("a message has changed")
	}
	host.Send([]byte("bye"))
	host.Close()
	wantFailure(t, joiner, "closed")
	if last, _ := joiner.Receive(); string(last.Data) != "bye" {
		t.Errorf("the last message is %q", last.Data)
	}
}

func TestALinkHasLimits(t *testing.T) {
	listener := listen(t, Options{})
	dial(t, listener.Addr(), Options{}).Send(make([]byte, netplay.MaxJoinerMessage+1))
	wantFailure(t, await(t, listener.Accept), "the limit is")

	dial(t, listener.Addr(), Options{})
	unread, message := await(t, listener.Accept), make([]byte, 1<<20)
	for range 2 * maxUnsent {
		unread.Send(message)
	}
	wantFailure(t, unread, "not reading")
}

func TestWrongPasswordsAreRefusedAndThenLimited(t *testing.T) {
	listener := listen(t, Options{Password: "secret"})
	for _, guess := range []string{"", "Secret"} {
		wantFailure(t, dial(t, listener.Addr(), Options{Password: guess}), "the password is wrong")
	}
	source, _ := listener.gate.enter(listener.Addr())
	listener.gate.mutex.Lock()
	source.failures.Spend(failureLimit, time.Hour, failureLimit.Burst)
	listener.gate.mutex.Unlock()
	wantFailure(t, dial(t, listener.Addr(), Options{Password: "secret"}), "too many attempts")
	if _, ok := listener.Accept(); ok {
		t.Error("a link was accepted")
	}
}

// A deafSocket loses what arrives for a while after it has been told to.
type deafSocket struct {
	net.PacketConn
	until atomic.Int64
}

func (s *deafSocket) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.PacketConn.ReadFrom(p)
		if err != nil || time.Now().UnixNano() > s.until.Load() {
			return n, from, err
		}
	}
}

func TestARefusalThatIsLostIsRepeated(t *testing.T) {
	d, err := NewDialer(listen(t, Options{}).Addr().String(), Options{})
	must(t, err)
	defer func() { must(t, d.Close()) }()
	socket := &deafSocket{PacketConn: d.socket}
	d.transport.Conn = socket
	conn, err := d.transport.Dial(t.Context(), d.host, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{protocol}}, config(-1))
	must(t, err)
	stream, err := conn.OpenStream()
	must(t, err)
	socket.until.Store(time.Now().Add(100 * time.Millisecond).UnixNano())
	_, err = stream.Write(make([]byte, proofSize))
	must(t, err)
	_, err = io.ReadAll(stream)
	if _, reset := errors.AsType[*quic.StreamError](err); !reset || !strings.Contains(d.explain(err).Error(), "the password is wrong") {
		t.Errorf("got %v", err)
	}
}

func TestTheGateCountsEachSource(t *testing.T) {
	g := gate{began: time.Now(), sources: map[netip.Prefix]*source{}}
	enter := func(address string) (*source, bool) {
		return g.enter(net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address)))
	}
	for i := range maxJoiningEach + 1 {
		if _, ok := enter(fmt.Sprintf("[2001:db8::%x]:1", i)); ok != (i < maxJoiningEach) {
			t.Errorf("attempt %d from one network is allowed: %v", i, ok)
		}
	}
	other, ok := enter("192.0.2.1:1")
	guesses := 0
	for ; ok && g.mayGuess(other); guesses++ {
		g.failed(other)
	}
	if guesses != int(failureLimit.Burst) {
		t.Errorf("another source had %d guesses", guesses)
	}
}

// A host without the password echoes the joiner's proof, and then tries that proof on the real host.
func TestAProofIsGoodForOneSideOfOneConnection(t *testing.T) {
	certificate, err := newCertificate()
	must(t, err)
	mock, err := quic.ListenAddr("127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol}}, config(1))
	must(t, err)
	defer func() { must(t, mock.Close()) }()
	secret := Options{Password: "secret"}
	joiner := dial(t, mock.Addr(), secret)
	conn, err := mock.Accept(t.Context())
	must(t, err)
	stream, err := conn.AcceptStream(t.Context())
	must(t, err)
	var proof bytes.Buffer
	_, err = io.CopyN(io.MultiWriter(&proof, stream), stream, proofSize)
	must(t, err)
	wantFailure(t, joiner, "does not know the password")

	d, err := NewDialer(listen(t, secret).Addr().String(), Options{})
	must(t, err)
	defer func() { must(t, d.Close()) }()
	conn, err = d.transport.Dial(t.Context(), d.host, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{protocol}}, config(-1))
	must(t, err)
	stream, err = conn.OpenStream()
	must(t, err)
	_, err = proof.WriteTo(stream)
	must(t, err)
	<-conn.Context().Done()
	if err := d.explain(context.Cause(conn.Context())); !strings.Contains(err.Error(), "the password is wrong") {
		t.Error(err)
	}
}

func TestParseImpairment(t *testing.T) {
	got, err := ParseImpairment("latency=50ms, jitter=20ms,loss=5%")
	if err != nil || got != (Impairment{50 * time.Millisecond, 20 * time.Millisecond, 0.05}) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, text := range []string{"", "lag=1s", "latency=50", "jitter=-1ms", "latency=1h", "loss=5", "loss=101%", "loss=NaN%"} {
		if _, err := ParseImpairment(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestThePortMayBeLeftOut(t *testing.T) {
	for address, want := range map[string]string{"a.example": "a.example:7777", "a:1": "a:1", "::1": "[::1]:7777", "[::1]": "[::1]:7777", ":5": ":5"} {
		if got := withPort(address); got != want {
			t.Errorf("%s became %s", address, got)
		}
	}
}
