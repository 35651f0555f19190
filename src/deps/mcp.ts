export { ProtocolError, ProtocolErrorCode, Server } from "npm:@modelcontextprotocol/server@2.6.0";
export { serveStdio } from "npm:@modelcontextprotocol/server@2.6.0/stdio";
