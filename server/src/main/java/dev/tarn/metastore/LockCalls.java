package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.HiveLocks;
import dev.tarn.catalog.hive.HiveLocks.Listed;
import dev.tarn.catalog.hive.HiveLocks.Target;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponse;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.check_lock_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.heartbeat_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.lock_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.show_locks_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.unlock_args;

/** Locks outside transactions. */
final class LockCalls {
    private final HiveLocks locks;

    LockCalls(HiveLocks locks) {
        this.locks = locks;
    }

    void register(Calls calls) {
        calls.on(lock_args.class, given -> lock(given.getRqst()));
        calls.on(
                check_lock_args.class,
                given -> write(locks.check(given.getRqst().getLockid())));
        calls.run(heartbeat_args.class, given -> {
            refuseTransaction(given.getIds().getTxnid());
            if (given.getIds().getLockid() != 0) {
                locks.check(given.getIds().getLockid());
            }
        });
        calls.run(unlock_args.class, given -> locks.unlock(given.getRqst().getLockid()));
        calls.on(
                show_locks_args.class,
                given -> new ShowLocksResponse(locks.list().stream()
                        .filter(lock -> isAsked(given.getRqst(), lock.target()))
                        .map(LockCalls::write)
                        .toList()));
    }

    private LockResponse lock(LockRequest request) {
        refuseTransaction(request.getTxnid());
        List<Target> targets = request.getComponent().stream()
                .map(part -> new Target(
                        part.getDbname(),
                        part.getTablename(),
                        part.getPartitionname(),
                        HiveLocks.Mode.valueOf(part.getType().name())))
                .toList();
        return write(locks.lock(
                targets, new HiveLocks.Holder(request.getUser(), request.getHostname(), request.getAgentInfo())));
    }

    private static void refuseTransaction(long id) {
        if (id > 0) {
            throw TarnException.unsupported("A lock in a Hive transaction", null, "");
        }
    }

    private static boolean isAsked(ShowLocksRequest request, Target target) {
        return (Strings.isNullOrEmpty(request.getDbname()) || Names.same(request.getDbname(), target.database()))
                && (Strings.isNullOrEmpty(request.getTablename())
                        || Names.fold(request.getTablename()).equals(target.table()))
                && (Strings.isNullOrEmpty(request.getPartname())
                        || request.getPartname().equals(target.partition()));
    }

    private static LockResponse write(HiveLocks.State state) {
        return new LockResponse(state.id(), state.acquired() ? LockState.ACQUIRED : LockState.WAITING);
    }

    private static ShowLocksResponseElement write(Listed lock) {
        ShowLocksResponseElement element = new ShowLocksResponseElement(
                lock.state().id(),
                lock.target().database(),
                write(lock.state()).getState(),
                LockType.valueOf(lock.target().mode().name()),
                lock.lastHeartbeat(),
                lock.holder().user(),
                lock.holder().host());
        element.setTablename(lock.target().table());
        element.setPartname(lock.target().partition());
        element.setAgentInfo(lock.holder().agent());
        if (lock.state().acquired()) {
            element.setAcquiredat(lock.acquiredAt());
        }
        return element;
    }
}
