//! Listening sockets, and what the operating system allows of their connections.

use std::io;
use std::net::{Ipv6Addr, SocketAddr, TcpListener};

use socket2::{Domain, Socket, Type};

/// With the standard library's 128, a burst of clients waits a second to retry.
const BACKLOG: i32 = 4096;

/// Listens with a long backlog.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    listen(Socket::new(Domain::for_address(address), Type::STREAM, None)?, address)
}

/// Listens on every IPv6 address, and leaves the port's IPv4 side to another socket.
pub fn bind_ipv6_only(port: u16) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.set_only_v6(true)?;
    listen(socket, (Ipv6Addr::UNSPECIFIED, port).into())
}

fn listen(socket: Socket, address: SocketAddr) -> io::Result<TcpListener> {
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // The kernel would take megabytes of each answer, which count towards a container's memory and not against
    // our budget. Accepted sockets inherit this.
    #[cfg(target_os = "linux")]
    drop(socket.set_tcp_notsent_lowat(32 << 10));
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Raises the limit on open files to leave room for `wanted` connections beside the `reserved` files.
/// Returns how many connections fit.
pub(super) fn make_room_for_connections(wanted: usize, reserved: usize) -> io::Result<usize> {
    let limit = rlimit::increase_nofile_limit((wanted + reserved) as u64)?;
    Ok(usize::try_from(limit).map_or(wanted, |limit| limit.saturating_sub(reserved).clamp(1, wanted.max(1))))
}
