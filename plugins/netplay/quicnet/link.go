package quicnet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tnxrun/tnx/plugins/netplay"
)

const (
	// The most that wait in each of a link's queues. A datagram that finds no room is lost.
	maxUnread, maxUnreadDatagrams, maxUnsent, maxUnsentDatagrams = 16, 256, 4096, 4
	// The other side must take a piece of the stream within stuckLimit.
	piece, stuckLimit = 16 << 10, 10 * time.Second
	// linger is how long a closed link tries to deliver its last messages.
	linger = 2 * time.Second
)

// The codes with which a connection is closed.
const (
	codeDone quic.ApplicationErrorCode = iota
	codePassword
	codeTooMany
)

var (
	errClosed     = errors.New("the link was closed")
	errNotReading = errors.New("it is not reading what it is sent")
)

// A link has a goroutine for each direction of its stream and of its datagrams, so that the session never waits.
type link struct {
	// conn is nil until the link has connected.
	conn                    atomic.Pointer[quic.Conn]
	unread, unreadDatagrams chan netplay.Packet
	unsent, unsentDatagrams chan []byte
	// alive ends when the link fails, and wanted when the session closes it.
	alive, wanted context.Context
	fail          context.CancelCauseFunc
	release       context.CancelFunc
}

func newLink() *link {
	l := &link{
		unread: make(chan netplay.Packet, maxUnread), unreadDatagrams: make(chan netplay.Packet, maxUnreadDatagrams),
		unsent: make(chan []byte, maxUnsent), unsentDatagrams: make(chan []byte, maxUnsentDatagrams),
	}
	l.alive, l.fail = context.WithCancelCause(context.Background())
	l.wanted, l.release = context.WithCancel(context.Background())
	return l
}

func (l *link) Send(message []byte) {
	if !offer(l.unsent, message) {
		l.fail(errNotReading)
	}
}

func (l *link) SendDatagram(message []byte) {
	if l.conn.Load() != nil {
		offer(l.unsentDatagrams, message)
	}
}

func offer[T any](queue chan<- T, item T) bool {
	select {
	case queue <- item:
		return true
	default:
		return false
	}
}

func (l *link) Receive() (netplay.Packet, bool) {
	select {
	case p := <-l.unread:
		return p, true
	case p := <-l.unreadDatagrams:
		return p, true
	default:
		return netplay.Packet{}, false
	}
}

func (l *link) Err() error { return context.Cause(l.alive) }

func (l *link) Traffic() (sent, received int64) {
	if conn := l.conn.Load(); conn != nil {
		stats := conn.ConnectionStats()
		return int64(stats.BytesSent), int64(stats.BytesReceived)
	}
	return 0, 0
}

func (l *link) Close() { l.release() }

// run carries messages until either side closes. Closing a connection throws away what is in flight,
// so a side that is done only ends its stream, and the other closes the connection on reading to that end.
func (l *link) run(conn *quic.Conn, stream *quic.Stream, maxMessage int) {
	l.conn.Store(conn)
	var workers sync.WaitGroup
	workers.Go(func() { l.fail(l.read(stream, maxMessage)) })
	workers.Go(func() { l.write(stream) })
	workers.Go(func() { l.readDatagrams(conn) })
	workers.Go(func() { l.writeDatagrams(conn) })
	select {
	case <-l.alive.Done():
	case <-l.wanted.Done():
	}
	select {
	case <-l.alive.Done():
	case <-time.After(linger):
		l.fail(errClosed)
	}
	_ = conn.CloseWithError(codeDone, "") // There is nobody to tell if it fails.
	workers.Wait()
}

func (l *link) read(stream io.Reader, maxMessage int) error {
	for {
		var size uint32
		var message bytes.Buffer
		err := binary.Read(stream, binary.LittleEndian, &size)
		if err == nil && int64(size) > int64(maxMessage) {
			return fmt.Errorf("it sent a message of %d bytes, and the limit is %d", size, maxMessage)
		} else if err == nil { // The buffer grows only as the bytes really come.
			_, err = io.CopyN(&message, stream, int64(size))
		}
		if _, closed := errors.AsType[*quic.ApplicationError](err); closed || errors.Is(err, io.EOF) {
			return errClosed
		} else if err != nil {
			return err
		}
		select {
		case l.unread <- netplay.Packet{Data: message.Bytes(), Arrived: time.Now()}:
		case <-l.wanted.Done():
		case <-l.alive.Done():
		}
	}
}

func (l *link) write(stream *quic.Stream) {
	for l.wanted.Err() == nil || len(l.unsent) > 0 {
		select {
		case message := <-l.unsent:
			err := writeMessage(stream, message)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				l.fail(errNotReading)
			}
			if err != nil {
				return // The reader sees any other cause, after the messages that came first.
			}
		case <-l.wanted.Done():
		case <-l.alive.Done():
			return
		}
	}
	_ = stream.Close() // If it fails, the link ends after lingering.
}

func writeMessage(stream *quic.Stream, message []byte) error {
	head := binary.LittleEndian.AppendUint32(nil, uint32(len(message)))
	for part := range slices.Chunk(message, piece) {
		if err := stream.SetWriteDeadline(time.Now().Add(stuckLimit)); err != nil {
			return err
		}
		if _, err := stream.Write(append(head, part...)); err != nil {
			return err
		}
		head = head[:0]
	}
	return nil
}

func (l *link) readDatagrams(conn *quic.Conn) {
	for {
		data, err := conn.ReceiveDatagram(l.alive)
		if err != nil {
			return
		}
		offer(l.unreadDatagrams, netplay.Packet{Data: data, Arrived: time.Now()})
	}
}

func (l *link) writeDatagrams(conn *quic.Conn) {
	for {
		select {
		case data := <-l.unsentDatagrams:
			_ = conn.SendDatagram(data) // A failure is a loss.
		case <-l.alive.Done():
			return
		}
	}
}
