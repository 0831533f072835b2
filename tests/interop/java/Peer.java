import com.google.protobuf.Message;

/** `Peer CLASS echo` writes back each frame on stdin. `Peer CLASS merge` writes the merge of each pair of frames. */
public final class Peer {
  public static void main(String[] args) throws Exception {
    var parse = Class.forName(args[0]).getMethod("parseDelimitedFrom", java.io.InputStream.class);
    for (Message message; (message = (Message) parse.invoke(null, System.in)) != null; ) {
      if (args[1].equals("merge")) {
        message = message.toBuilder().mergeFrom((Message) parse.invoke(null, System.in)).build();
      }
      message.writeDelimitedTo(System.out);
      System.out.flush();
    }
  }
}
