command -v java >/dev/null || { echo "java was not found. The user can install a JDK, 11 or later."; exit 127; }
# Without DebugNonSafepoints, time in inlined code is put down to the wrong method.
java -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -Xlog:jfr+startup=off \
  "-XX:StartFlightRecording=settings=profile,dumponexit=true,filename=$out/java.jfr" "$@"
